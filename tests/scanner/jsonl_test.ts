import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import { RowReader } from "../../src/scanner/claude/row_reader.ts";
import { tryRow } from "../../src/scanner/common/rows.ts";
import { Ingest, startState } from "../../src/scanner/ingest.ts";
import { LineSplitter } from "../../src/scanner/jsonl/lines.ts";
import { parseLine } from "../../src/scanner/jsonl/parse_line.ts";
import { MessageList } from "../../src/scanner/message_list.ts";

const SEEDED = { seed: 20, numRuns: 300 };
const parse = (text) => parseLine(Buffer.from(text));
const row = (text) => ({ type: "user", sessionId: "s", message: { content: text } });

function split(bytes, cuts, longest) {
  const events = [];
  const sink = { line: (line) => events.push(line.toString()), oversized: () => events.push(null) };
  const splitter = new LineSplitter(sink, false, longest);
  const places = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  for (let at = 1; at < places.length; at++) {
    const chunk = Buffer.from(bytes.subarray(places[at - 1], places[at]));
    splitter.push(chunk);
    chunk.fill(0);
  }
  return events;
}

Deno.test("any chunking gives the same lines, and only those over the limit are dropped", () => {
  const line = fc.array(fc.constantFrom("a", "é", "界", "😀", "\r", "\u2028", " "), { maxLength: 14 });
  fc.assert(
    fc.property(fc.array(line.map((pieces) => pieces.join(""))), fc.array(fc.nat()), (lines, cuts) => {
      const bytes = Buffer.from(lines.map((text) => text + "\n").join(""));
      assert.deepEqual(split(bytes, cuts, 20), lines.map((text) => Buffer.byteLength(text) > 20 ? null : text));
    }),
    SEEDED,
  );
});

Deno.test("a whole row is found after a row that was cut anywhere", () => {
  const cut = JSON.stringify({ type: "progress", sessionId: "s", data: { message: { type: "user", text: 'a"}{\\' } } });
  const whole = row('braces {"type": } and \\ inside');
  for (let length = 1; length < cut.length; length++) {
    assert.deepEqual(parse(cut.slice(0, length) + JSON.stringify(whole)), { rows: [whole], state: "broken" });
  }
});

Deno.test("joined rows, rows after NUL bytes and rows behind a byte order mark are read", () => {
  const [a, b] = [JSON.stringify(row("a")), JSON.stringify(row("b"))];
  assert.deepEqual(parse(a + b), { rows: [row("a"), row("b")], state: "joined" });
  assert.deepEqual(parse(`${a}\0\0\0${b}`), { rows: [row("a"), row("b")], state: "broken" });
  assert.deepEqual(parse(`\ufeff${a}\r`), { rows: [row("a")], state: "whole" });
  assert.deepEqual(parse(" \r"), { rows: [], state: "whole" });
  assert.deepEqual(parse("[1]"), { rows: [], state: "broken" });
});

Deno.test("a line of millions of nested values is skipped, not built in memory", () => {
  const depth = 2_000_000;
  assert.deepEqual(parse(`{"type":"user","x":${"[".repeat(depth)}${"]".repeat(depth)}}`), {
    rows: [],
    state: "broken",
  });
});

Deno.test("no bytes make the line parser throw", () => {
  const pieces = fc.array(fc.constantFrom("{", "}", '"', "\\", '{"type":"user"', ":", ",", "[", "]", "\0", "1"));
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), pieces.map((list) => list.join(""))), (input) => {
      assert.ok(parse(input).rows.every((value) => typeof value === "object" && value !== null));
    }),
    SEEDED,
  );
});

const or = (...usual) =>
  fc.oneof(fc.constantFrom(...usual), fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
const block = fc.record({
  type: or("text", "tool_use", "tool_result"),
  text: or("words"),
  name: or("Bash", "Edit", "MultiEdit", "Read", "Task", "ExitPlanMode"),
  input: fc.oneof(or({}), fc.record({ command: or("ls"), file_path: or("/a"), edits: or([{}]), plan: or("p") })),
  content: or("output"),
  id: or("a"),
  tool_use_id: or("a"),
  is_error: or(true),
}, { requiredKeys: [] });
const anyRow = fc.record({
  type: or("user", "assistant", "attachment", "summary", "ai-title", "custom-title", "system"),
  uuid: or("u", "v"),
  parentUuid: or("u", null),
  timestamp: or("2026-01-01T00:00:00Z", 1e30, "2026-99-99T00:00:00.000Z"),
  cwd: or("/a"),
  gitBranch: or("main"),
  forkedFrom: or({}),
  attachment: or({ type: "queued_command", commandMode: "prompt", prompt: [7] }),
  message: fc.oneof(or(null), fc.record({ content: fc.oneof(or("words"), fc.array(block)) })),
}, { requiredKeys: [] });

Deno.test("a row of any shape gives a well-formed message or none", () => {
  fc.assert(
    fc.property(fc.array(anyRow), (rows) => {
      for (const message of readWith(parse, rows.map((value) => JSON.stringify(value))).messages) {
        assert.ok(message.id && message.text.trim() && Number.isFinite(Date.parse(message.ts)));
      }
    }),
    SEEDED,
  );
});

/** The messages and the summary that lines give when they are parsed by `parser`. */
function readWith(parser, lines) {
  const list = new MessageList();
  const sink = new Ingest(startState(), list, { isSubagent: false, fallbackTs: "2026-01-01T00:00:00.000Z" });
  const reader = new RowReader({
    sink,
    file: { state: { size: 0 }, bytes: () => Buffer.alloc(0) },
    place: { sessionId: "s", isSubagent: false },
    cursor: sink.state.cursor,
  });
  const states = lines.map((line) => {
    const { rows, state } = parser(line);
    for (const value of rows) tryRow(sink, value, () => reader.read(value));
    return state;
  });
  return { states, messages: list.messages, state: sink.finish() };
}
