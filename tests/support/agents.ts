// Made-up histories of the other agents.
import fs from "node:fs";
import path from "node:path";
import { DAY } from "./fixture.ts";

export const CWD = "/work/bakery";
export const TIME = "2026-05-14T12:00:00.000Z";

/** A UUID of version 7, made this many seconds after `TIME`. */
export function idAt(seconds) {
  const time = (Date.parse(TIME) + seconds * 1000).toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-00000000cafe`;
}

export const linesOf = (rows) => rows.flat(Infinity).map((row) => JSON.stringify(row) + "\n").join("");

/** An agent's root in a fixture's home. */
export class AgentFolder {
  constructor(readonly fixture, readonly agent, readonly folder = path.join(fixture.home, `.${agent}`)) {}

  /** `content` is text, bytes or rows. */
  write(name, content, daysAgo = 0) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, Array.isArray(content) ? linesOf(content) : content);
    if (daysAgo) fs.utimesSync(file, new Date(), new Date(Date.now() - daysAgo * DAY));
    return file;
  }

  add(name?) {
    return this.fixture.history.addSource({ agent: this.agent, folder: this.folder, name });
  }

  async messages(sessionId) {
    return (await this.fixture.history.messages({ sessionId, pageSize: Infinity })).value.messages;
  }

  /** Each message as `kind: text`. */
  async said(sessionId) {
    return (await this.messages(sessionId)).map(({ kind, content }) => `${kind}: ${content}`);
  }

  async session(sessionId) {
    return (await this.fixture.history.session(sessionId)).value;
  }
}

const row = (type, payload) => ({ timestamp: TIME, type, payload });
const item = (payload) => row("response_item", payload);
const message = (role, text) => item({ type: "message", role, content: [{ type: "text", text }] });

export const codex = {
  row,
  item,
  message,
  file: (id, folder = "sessions/2026/05/14") => `${folder}/rollout-2026-05-14T12-00-00-${id}.jsonl`,
  header: (id, more = {}) => row("session_meta", { id, cwd: CWD, source: "cli", git: { branch: "main" }, ...more }),
  event: (type, more = {}) => row("event_msg", { type, ...more }),
  turn: (seconds) => codex.event("task_started", { turn_id: idAt(seconds) }),
  prompt: (text) => [message("user", text), codex.event("user_message", { message: text })],
  pagedPrompt: (text) => [
    message("user", text),
    codex.event("item_completed", { item: { type: "UserMessage", content: [{ type: "text", text }] } }),
  ],
  reply: (text) => [codex.event("agent_message", { message: text }), message("assistant", text)],
  call(name, input, output, more = {}) {
    const call_id = crypto.randomUUID();
    const [type, given] = typeof input === "string"
      ? ["custom_tool_call", { input }]
      : ["function_call", { arguments: JSON.stringify(input) }];
    return [item({ type, name, call_id, ...given, ...more }), item({ type: `${type}_output`, call_id, output })];
  },
};

export const gemini = {
  file: (id, project = "bakery") => `tmp/${project}/chats/session-2026-05-14T12-00-${id.slice(0, 8)}.jsonl`,
  message: (type, content, more = {}) => ({ id: crypto.randomUUID(), timestamp: TIME, type, content, ...more }),
  call(name, args, response, status = "success") {
    const id = crypto.randomUUID();
    const result = [{ functionResponse: { id, name, response } }];
    return gemini.message("gemini", "", { toolCalls: [{ id, name, args, status, result }] });
  },
};

export const copilot = {
  file: (id) => `session-state/${id}/events.jsonl`,
  event: (type, data) => ({ type, data, id: crypto.randomUUID(), timestamp: TIME }),
  start: () => copilot.event("session.start", { context: { cwd: CWD, branch: "main" } }),
  prompt: (content, more = {}) => copilot.event("user.message", { content, ...more }),
  call(toolName, input, content, more = {}) {
    const toolCallId = crypto.randomUUID();
    return [
      copilot.event("tool.execution_start", { toolCallId, toolName, arguments: input }),
      copilot.event("tool.execution_complete", { toolCallId, success: true, result: { content }, ...more }),
    ];
  },
};

export const cursor = {
  file: (id, project = "work-bakery") => `projects/${project}/agent-transcripts/${id}/${id}.jsonl`,
  prompt: (text, before = "") => ({
    role: "user",
    message: { content: [{ type: "text", text: `${before}<user_query>\n${text}\n</user_query>` }] },
  }),
  reply: (text, ...calls) => ({
    role: "assistant",
    message: {
      content: [{ type: "text", text }, ...calls.map(([name, input]) => ({ type: "tool_use", name, input }))],
    },
  }),
};

const piMessage = (message) => pi.entry("message", { message });

export const pi = {
  file: (id) => `sessions/--work-bakery--/2026-05-14T12-00-00-000Z_${id}.jsonl`,
  header: (id, more = {}) => ({ type: "session", version: 3, id, timestamp: TIME, cwd: CWD, ...more }),
  entry: (type, more) => ({ type, id: crypto.randomUUID().slice(0, 8), timestamp: TIME, ...more }),
  message: piMessage,
  prompt: (text) => piMessage({ role: "user", content: [{ type: "text", text }] }),
  reply: (text) => piMessage({ role: "assistant", content: [{ type: "text", text }], stopReason: "stop" }),
  call(name, input, text, isError = false) {
    const id = crypto.randomUUID();
    return [
      piMessage({ role: "assistant", content: [{ type: "toolCall", id, name, arguments: input }] }),
      piMessage({ role: "toolResult", toolCallId: id, content: [{ type: "text", text }], isError }),
    ];
  },
};

export const qwen = {
  file: (id) => `projects/-work-bakery/chats/${id}.jsonl`,
  record: (type, more) => ({ uuid: crypto.randomUUID(), timestamp: TIME, type, cwd: CWD, gitBranch: "main", ...more }),
  system: (subtype, systemPayload, more = {}) => qwen.record("system", { subtype, systemPayload, ...more }),
  prompt: (text, more = {}) => qwen.record("user", { message: { parts: [{ text }] }, ...more }),
  reply: (text) => qwen.record("assistant", { message: { parts: [{ text }] } }),
  call(name, args, output) {
    const id = crypto.randomUUID();
    return [
      qwen.record("assistant", { message: { parts: [{ functionCall: { id, name, args } }] } }),
      qwen.record("tool_result", {
        message: { parts: [{ functionResponse: { id, name, response: { output } } }] },
        toolCallResult: { callId: id, status: "success" },
      }),
    ];
  },
};
