import { type Message, verdictOfRunner } from "../conversation/mod.ts";
import { NOT_ENDED } from "../scanner/mod.ts";

/** Format 3 did not keep how a call ended, so that is read from the text of its result. */
export function fromFormat3(message: Message): Message {
  const { kind, text, call } = message;
  if (call && kind !== "prompt" && NOT_ENDED.test(text)) message.exit = "none";
  // A command that exited with 0 was stored as an error too, if its output showed one.
  else if (kind === "error" && !text.startsWith("Exit code") && verdictOfRunner(text) !== "failed") {
    if (verdictOfRunner(text) || (message.cut && call)) message.exit = "hidden";
  }
  return message;
}
