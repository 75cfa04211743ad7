// Until early 2026 a transcript was text: a line `user:` or `assistant:`, then prose, `[Tool call] Name` and its fields.

import { parseJson } from "../../base/mod.ts";
import type { JsonRow } from "../jsonl/mod.ts";
import type { Reading } from "../adapter.ts";

const ROLE = /^(user(?=:\s*<)|assistant|A):[ \t]*$/m;
const SECTION = /^(?=\[(?:Thinking|Tool call|Tool result)\])/m;
const FIELD = /^ {2}(\w+): ?/;
/** Values are not escaped, so a line of code may look like a field. These tools have no other fields. */
const FIELDS_OF = new Map([
  ["Write", ["path", "contents"]],
  ["StrReplace", ["path", "old_string", "new_string", "replace_all"]],
  ["Shell", ["command", "description", "working_directory", "block_until_ms", "required_permissions", "is_background"]],
]);

/** Gives the rows that the same chat has as JSON Lines. */
export function scanPlainText({ file, position, shouldPause }: Reading, onRow: (row: JsonRow) => void): true {
  const [, ...turns] = file.text().replaceAll("\r\n", "\n").split(ROLE);
  for (let at = 0; at < turns.length; at += 2) {
    position.rows++;
    const [role, text] = [turns[at] === "user" ? "user" : "assistant", turns[at + 1]];
    const contents = role === "user" ? [text] : text.split(SECTION).map((section) => [blockOf(section)]);
    for (const content of contents) onRow({ role, message: { content } });
    shouldPause(file.state.size);
  }
  return true;
}

function blockOf(section: string): JsonRow {
  const name = /^\[Tool call\] (.+)/.exec(section)?.[1].trim();
  if (name) return { type: "tool_use", name, input: inputOf(name, section) };
  // Nothing marks where reasoning ends and the reply begins, so only its first line is left out.
  const text = section.replace(/^\[(?:Thinking|Tool result)\].*/, "").replace(/<think>[^]*?(?:<\/think>|$)/g, "");
  return { type: "text", text };
}

function inputOf(tool: string, section: string): JsonRow {
  const fields = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of section.trimEnd().split("\n")) {
    const [start, name] = FIELD.exec(line) ?? [];
    const isField = start && !fields.has(name) && FIELDS_OF.get(tool)?.includes(name) !== false;
    if (isField) fields.set(name, lines = [line.slice(start.length)]);
    else lines.push(line);
  }
  const valueOf = (text: string): unknown => FIELDS_OF.has(tool) ? text : parseJson(text) ?? text;
  return Object.fromEntries([...fields].map(([name, lines]) => [name, valueOf(lines.join("\n"))]));
}
