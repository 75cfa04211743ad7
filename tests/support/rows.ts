// Made-up transcript rows, in the shapes that Claude Code writes.

function turn(type, content, extra = {}, more = {}) {
  return { type, uuid: crypto.randomUUID(), message: { role: type, content, ...more }, ...extra };
}

export function prompt(content, extra?) {
  return turn("user", content, extra);
}

export function reply(text, extra?) {
  return turn("assistant", [{ type: "text", text }], extra, { stop_reason: "end_turn" });
}

export function queued(text) {
  return { type: "attachment", attachment: { type: "queued_command", commandMode: "prompt", prompt: text } };
}

export function title(aiTitle) {
  return { type: "ai-title", aiTitle };
}

/** A call and its result. */
export function tool(name, input, output, { failed = false } = {}) {
  const id = `toolu_${crypto.randomUUID().slice(-12)}`;
  return [
    turn("assistant", [{ type: "tool_use", id, name, input }], {}, { stop_reason: "tool_use" }),
    turn("user", [{ type: "tool_result", tool_use_id: id, content: output, is_error: failed }]),
  ];
}

export function ran(command, output = "done") {
  return tool("Bash", { command }, output);
}

export function failed(command, output) {
  return tool("Bash", { command }, `Exit code 1\n${output}`, { failed: true });
}

export function wrote(path, content) {
  return tool("Write", { file_path: path, content }, "File created.");
}

/** A call that the user did not allow. */
export function declined(name, input) {
  return tool(name, input, "The user doesn't want to proceed with this tool use.", { failed: true });
}

export function committed(hash, subject) {
  return ran(`git commit -am "${subject}"`, `[main ${hash}] ${subject}\n 1 file changed`);
}

/** Gives each row the one before it as its parent, so that a later prompt can rewind to one of them. */
export function linked(...rows) {
  return rows.flat(2).map((row, at, all) => ({ ...row, parentUuid: all[at - 1]?.uuid ?? null }));
}

export function edited(path, before, after) {
  return tool("Edit", { file_path: path, old_string: before, new_string: after }, "The file has been updated.");
}

/** A token in GitHub's shape, put together here so that no scanner takes this file for a leak. */
export function fakeToken(seed = 1) {
  const letters = "aB3dE5gH7jK9mN2pQ4sT6vW8yZ";
  return ["gh", "p_", ...Array.from({ length: 36 }, (_, at) => letters[(at * at * 7 + at * 3 + seed * 11) % 26])].join(
    "",
  );
}
