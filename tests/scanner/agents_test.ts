// What holds for every agent's reader.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import fc from "fast-check";
import { TranscriptFinder } from "../../src/scanner/discover.ts";
import { Ingest, startState } from "../../src/scanner/ingest.ts";
import { startPosition } from "../../src/scanner/jsonl/scan.ts";
import { withOpenFile } from "../../src/scanner/jsonl/open_file.ts";
import { MessageList } from "../../src/scanner/message_list.ts";
import { adapterOf, ADAPTERS } from "../../src/scanner/adapters.ts";
import { AgentFolder, codex, copilot, cursor, gemini, idAt, linesOf, pi, qwen, TIME } from "../support/agents.ts";
import { Fixture } from "../support/fixture.ts";
import { prompt } from "../support/rows.ts";

const ID = idAt(10);
const running = (handle) => `Chunk ID: 1\nProcess running with session ID ${handle}\nOutput:\nso far`;

/** A message as Gemini CLI writes it: alone, with its call, and with the result. */
function restated(done, content) {
  const [call] = done.toolCalls;
  const scheduled = { ...call, status: "scheduled", result: undefined };
  return [undefined, [scheduled], [call]].map((toolCalls) => ({ ...done, content, toolCalls }));
}

/** For each agent: its file, its first rows, and rows that hold a text in each place where one can stand. */
const AGENTS = {
  codex: [codex.file(ID), [codex.header(ID, { forked_from_id: idAt(0) })], (text, n) => [
    codex.turn(n),
    codex.prompt(text),
    codex.reply(text),
    codex.call("exec_command", { cmd: text }, running(n)),
    codex.call("write_stdin", { session_id: n - 1 }, `Process exited with code 1\nOutput:\n${text}`),
    codex.call("exec", `tools.apply_patch("*** Begin Patch\\n*** Add File: a\\n+${text}")`, "Script completed"),
    codex.row("turn_context", { cwd: `/work/${n}` }),
    codex.row("compacted", { message: text }),
    codex.event("thread_rolled_back", { num_turns: 1 }),
    codex.event("thread_name_updated", { thread_name: text }),
  ]],
  gemini: [gemini.file(ID), [{ sessionId: ID }], (text) => [
    gemini.message("user", text),
    gemini.call("run_shell_command", { command: text }, { output: text }),
    restated(gemini.call("read_file", { file_path: "a" }, { output: text }), text),
    { $set: { summary: text } },
  ]],
  copilot: [copilot.file(ID), [copilot.start()], (text, n) => [
    copilot.prompt(text),
    copilot.call("bash", { command: text }, `<command with shellId: ${n} is still running>`),
    copilot.call("read_bash", { shellId: n - 1 }, `${text}\n<exited with exit code 1>`),
    copilot.call("edit", { path: "a", new_str: text }, text),
    copilot.event("session.context_changed", { cwd: `/work/${n}`, branch: `b${n}` }),
  ]],
  cursor: [cursor.file(ID), [cursor.reply("In /work/bakery")], (text) => [
    cursor.prompt(text),
    cursor.reply(text, ["Shell", { command: text }], ["Write", { path: "a", contents: text }]),
  ]],
  pi: [pi.file(ID), [pi.header(ID)], (text, n) => [
    { ...pi.prompt(text), parentId: `p${n % 3}` },
    pi.reply(text),
    pi.call("bash", { command: text }, text, true),
    pi.call("edit", { path: "a", edits: [{ oldText: "a", newText: text }] }, text),
    pi.message({ role: "bashExecution", command: text, output: text, exitCode: n }),
    pi.entry("compaction", { summary: text }),
    pi.entry("session_info", { name: text }),
  ]],
  qwen: [qwen.file(ID), [qwen.prompt("bake")], (text, n) => [
    qwen.prompt(text, { parentUuid: `p${n % 3}` }),
    qwen.reply(text),
    qwen.call("run_shell_command", { command: text }, `Output: ${text}\nExit Code: ${n}`),
    qwen.call("write_file", { file_path: "a", content: text }, text),
    qwen.system("chat_compression", { compressedHistory: [{ parts: [{ text }] }] }),
    qwen.system("custom_title", { customTitle: text }),
  ]],
};

/** Reads a file that grows to each of these lengths, with its state stored in between. */
function readInSteps(root, name, bytes, lengths) {
  let [state, position, log] = [startState(), startPosition(), new MessageList()];
  for (const length of lengths) {
    fs.utimesSync(root.write(name, bytes.subarray(0, length)), new Date(TIME), new Date(TIME));
    const [{ place, beside }] = new TranscriptFinder().find([{
      name: "it",
      agent: root.agent,
      folder: root.folder + (root.agent === "pi" ? "/sessions" : ""),
    }]).files;
    const adapter = adapterOf(place.root);
    const isOutdated = withOpenFile(
      place.path,
      (file) => adapter.isOutdated?.({ place, file, position, cursor: state.cursor }),
    );
    if (adapter.isReadWhole?.(place) || isOutdated) {
      [state, position, log] = [startState(), startPosition(), new MessageList()];
    }
    const sink = new Ingest(state, log, { isSubagent: false, fallbackTs: TIME });
    const reading = { place, beside, position, cursor: state.cursor, sink, shouldPause: () => false };
    withOpenFile(place.path, (file) => adapter.read({ ...reading, file }));
    state = JSON.parse(JSON.stringify(sink.finish()));
  }
  return { state, messages: log.messages };
}

/** Counts the reads of an agent's files that start at the beginning. */
function watchReads(agent) {
  const adapter = ADAPTERS.find((adapter) => adapter.agent === agent);
  const { read, version } = adapter;
  const watch = { adapter, version, fromStart: 0, [Symbol.dispose]: () => Object.assign(adapter, { read, version }) };
  adapter.read = (reading) => (watch.fromStart += Number(reading.position.offset === 0), read(reading));
  return watch;
}

for (const agent of ["claude", "codex", "gemini", "copilot", "cursor"]) {
  Deno.test(`${agent}: what its first reader stored is read again, once`, async () => {
    using fixture = new Fixture();
    using reads = watchReads(agent);
    reads.adapter.version = 1;
    if (agent === "claude") fixture.write([prompt("rye")]);
    else {
      const [root, [name, opening, rowsWith]] = [new AgentFolder(fixture, agent), AGENTS[agent]];
      root.write(name, [opening, rowsWith("rye", 20)]);
      await root.add();
    }
    for (const version of [1, reads.version, reads.version]) {
      reads.adapter.version = version;
      await fixture.open().refresh();
    }
    assert.deepEqual([reads.fromStart, await fixture.missing()], [2, []]);
  });
}

for (const [agent, [name, opening, rowsWith]] of Object.entries(AGENTS)) {
  Deno.test(`${agent}: reading in steps equals reading at once`, () => {
    using fixture = new Fixture();
    const root = new AgentFolder(fixture, agent);
    const choices = fc.array(fc.tuple(fc.nat(), fc.constantFrom("rye", "çörek"), fc.nat(20)), {
      maxLength: 40,
      size: "max",
    });
    const property = fc.property(choices, fc.array(fc.nat(1e6), { minLength: 1 }), (chosen, cuts) => {
      const rows = chosen.map(([kind, text, n]) => rowsWith(text, n)[kind % rowsWith("", 0).length]);
      const bytes = Buffer.from(linesOf([opening, rows]));
      const lengths = [...cuts.map((cut) => 1 + cut % bytes.length).sort((a, b) => a - b), bytes.length];
      assert.deepEqual(readInSteps(root, name, bytes, lengths), readInSteps(root, name, bytes, [bytes.length]));
    });
    fc.assert(property, { seed: 16, numRuns: 25 });
  });

  Deno.test(`${agent}: what is kept to go on reading stays small`, () => {
    using fixture = new Fixture();
    const bytes = Buffer.from(linesOf([opening, Array.from({ length: 150 }, (_, n) => rowsWith("rye", 2 * n))]));
    const { state, messages } = readInSteps(new AgentFolder(fixture, agent), name, bytes, [bytes.length]);
    assert.ok(messages.length >= 300 && JSON.stringify(state.cursor).length < 2_000);
  });

  Deno.test(`${agent}: a member of any type, anywhere in a row, stops no reading`, () => {
    using fixture = new Fixture();
    const root = new AgentFolder(fixture, agent);
    const spoilt = (value, odd) =>
      typeof value !== "object" || value === null
        ? []
        : Object.keys(value).flatMap((key) =>
          [odd, ...spoilt(value[key], odd)].map((it) => Object.assign(structuredClone(value), { [key]: it }))
        );
    for (const odd of [null, 7, "", [null], { toString: 1 }]) {
      const rows = [opening, rowsWith("rye", 1)].flat(2).flatMap((row) => spoilt(row, odd));
      const bytes = Buffer.from(linesOf([rows, rowsWith("walrus", 30)]));
      assert.ok(readInSteps(root, name, bytes, [bytes.length]).messages.some(({ text }) => text === "walrus"));
    }
  });

  Deno.test(`${agent}: an append is read from where the file was left`, async () => {
    using fixture = new Fixture();
    const root = new AgentFolder(fixture, agent);
    const file = root.write(name, [opening, rowsWith("rye", 20)]);
    await root.add();
    await fixture.history.refresh();
    using reads = watchReads(agent);
    for (const row of rowsWith("walrus", 21).flat()) {
      fs.appendFileSync(file, linesOf([row]));
      await fixture.history.refresh();
    }
    assert.deepEqual([reads.fromStart, (await fixture.found("walrus")).length], [0, 1]);
  });

  Deno.test(`${agent}: no secret is stored`, async () => {
    using fixture = new Fixture();
    const root = new AgentFolder(fixture, agent);
    const token = ["ghp", "k3Vd8Qw1Zr6Tb9Xn2Lm5Hc7Jf4Ps0Yg8Ue1A"].join("_");
    root.write(name, [opening, rowsWith(`walrus ${token}`, 20)]);
    await root.add();
    assert.match((await fixture.hits("walrus"))[0].snippet, /REDACTED/);
    assert.ok(!fixture.storedText().includes(token.slice(4).toLowerCase()));
  });
}
