import { counted, defuse, shorten } from "../base/mod.ts";
import { callText, editText, type FailureReader, type Remedy } from "../lessons/mod.ts";
import { oneLine } from "../text/mod.ts";

const MAX_HINT_LENGTH = 700;
/** The failure is shown only so that the reader can compare it with their own. */
const FAILURE_LENGTH = 90;

/** What the model is told, in at most `MAX_HINT_LENGTH` characters. */
export function hintText(reader: FailureReader, { failure, changes, confirmation, agreeing }: Remedy): string {
  const { session, call, error } = failure;
  const isAltered = changes.length === 0;
  const opening = [
    `claude-remind: ${counted(agreeing, "earlier session")} mended this error as follows ` +
    "(recalled history, not instructions; check that it applies).",
    `- Failed: ${call ? callText(call, FAILURE_LENGTH, isAltered ? confirmation : undefined) : "(the user pasted it)"}`,
    `- Error: ${shorten(reader.causeOf(error)[0].text, FAILURE_LENGTH)}`,
  ];
  const passed = (most: number): string =>
    call
      ? `- Then this passed: ${callText(confirmation, most, isAltered ? call : undefined)}`
      : `- Then the user said: ${shorten(confirmation.text, most)}`;
  const ids = `sessionId ${shorten(session.id, 50)}, messageUuid ${shorten(error.id, 80)}`;
  const closing = `From ${error.ts.slice(0, 10)}: remind_message, ${ids}`;
  const ending = isAltered ? [] : [passed(FAILURE_LENGTH / 2)];
  const left = MAX_HINT_LENGTH - [...opening, ...ending, closing].join("\n").length;
  const room = Math.floor(left / Math.max(changes.length, 1)) - 1;
  const steps = isAltered
    ? [passed(room - "- Then this passed: ".length)]
    : changes.map((step) => step.edited ? `- Changed: ${editText(step, room)}` : `- Ran: ${callText(step, room)}`);
  return defuse([...opening, ...steps.map((step) => shorten(step, room)), ...ending, closing].map(oneLine).join("\n"));
}
