import { derivedId, UserError } from "../../base/mod.ts";
import type { Kind, Message } from "../../conversation/mod.ts";
import { cutMiddle } from "../cut.ts";
import { RESTORED_MARK } from "./rows.ts";

/** The copy must fit a model's context with room to go on. */
const MAX_CHARACTERS = 300_000;
const MAX_MESSAGES = 2_000;
const TOOL_TEXT_LIMIT = 1_500;
const TOOL_LABELS: Partial<Record<Kind, string>> = {
  command: "[Command]",
  edit: "[Edit]",
  tool: "[Tool call]",
  output: "[Output]",
  error: "[Error]",
};

/** Whether Claude Code has appended to a restored copy, which is then the only home of what it added. */
export function wasAddedTo(copy: string): boolean {
  return copy.split("\n").some((line) => line && !line.endsWith(`"${RESTORED_MARK}":true}`));
}

/** The text of a transcript that Claude Code can resume, whichever agent the session was with. */
export function restoredCopy(session: { id: string; cwd: string | undefined; messages: Iterable<Message> }): string {
  let parentUuid: string | null = null;
  const lines = shortened(session.messages).map((message) => {
    const uuid = /^[\da-f-]{36}$/.test(message.id) ? message.id : derivedId(message.id);
    const content = [{ type: "text", text: message.text.toWellFormed() }];
    const row = {
      parentUuid,
      isSidechain: false,
      type: message.role,
      uuid,
      sessionId: session.id,
      cwd: session.cwd,
      gitBranch: message.branch,
      timestamp: message.ts,
      message: { role: message.role, content },
      [RESTORED_MARK]: true,
    };
    parentUuid = uuid;
    return JSON.stringify(row) + "\n";
  });
  if (lines.length === 0) {
    throw new UserError(`No message of session ${session.id} can be read, so it cannot be resumed`);
  }
  return lines.join("");
}

/** The first message and as many of the last as fit. Tool calls become plain text, since their ids are gone. */
function shortened(messages: Iterable<Message>): Message[] {
  const kept: Message[] = [];
  let size = 0;
  let leftOut = 0;
  for (const message of messages) {
    if (message.rewound) continue;
    const label = TOOL_LABELS[message.kind];
    const text = label ? `${label}\n${cutMiddle(message.text, TOOL_TEXT_LIMIT)}` : message.text;
    kept.push({ ...message, text });
    size += text.length;
    for (; size > MAX_CHARACTERS || kept.length > MAX_MESSAGES; leftOut++) size -= kept.splice(1, 1)[0].text.length;
  }
  if (leftOut > 0) kept[0].text += `\n\n[… ${leftOut} messages are left out of this restored copy …]`;
  return kept;
}
