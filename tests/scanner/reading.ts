// Reads made-up rows as Claude Code's source does, without a store.
import { Buffer } from "node:buffer";
import { isInRanges } from "../../src/conversation/totals.ts";
import { CLAUDE_CODE } from "../../src/scanner/claude/adapter.ts";
import { Ingest, startState } from "../../src/scanner/ingest.ts";
import { startPosition } from "../../src/scanner/jsonl/scan.ts";
import { MessageList } from "../../src/scanner/message_list.ts";

export function queue(operation, content?) {
  return { type: "queue-operation", operation, content };
}

export function slashCommand(name, args = "", extra = {}) {
  const content = `<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`;
  return { type: "user", uuid: crypto.randomUUID(), message: { content }, ...extra };
}

/** Gives each row the one before it as its parent, unless it names another, and a later time. */
export function chained(...rows) {
  let last = null;
  return rows.flat(Infinity).map((row, at) => {
    const full = { parentUuid: last, timestamp: new Date(1_700_000_000_000 + at * 1000).toISOString(), ...row };
    last = row.uuid ?? last;
    return full;
  });
}

/** Reads the rows as a file that grows, stopping at each of `cuts` (bytes) with nothing but what would be stored. */
export function readRows(rows, cuts = []) {
  const bytes = Buffer.from(chained(rows).map((row) => JSON.stringify(row) + "\n").join(""));
  const [list, position, secrets] = [new MessageList(), startPosition(), {}];
  let state = startState();
  for (const size of [...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length]) {
    const file = {
      state: { size },
      bytes: (start, end) => bytes.subarray(start, end),
      fingerprint: () => "",
      *blocks(first) {
        for (let at = first << 18; at < size; at += 1 << 18) yield bytes.subarray(at, Math.min(at + (1 << 18), size));
      },
    };
    const sink = new Ingest(state, list, { isSubagent: false, fallbackTs: "2026-01-01T00:00:00.000Z", secrets });
    const place = { sessionId: "s", isSubagent: false, path: "s.jsonl" };
    CLAUDE_CODE.read({ place, file, position, cursor: state.cursor, sink, shouldPause: () => false });
    state = JSON.parse(JSON.stringify(sink.finish()));
  }
  const { messages } = list;
  const textsWhere = (test) => messages.filter(test).map(({ text }) => text);
  return {
    ...state,
    messages,
    secrets,
    texts: textsWhere(() => true),
    prompts: textsWhere(({ kind }) => kind === "prompt"),
    rewound: textsWhere((_, at) => isInRanges(state.summary.rewound, at)),
  };
}
