// What both forms of an export say about the session.

import { counted, shorten } from "../../base/mod.ts";
import type { OpenSession } from "../../sessions/mod.ts";
import { headline, itemsOf } from "../items.ts";
import { printableLine } from "../printable.ts";
import type { Field } from "../terminal/mod.ts";

const MAX_OUTLINE_LENGTH = 100;

const REDACTION_NOTICE = "Secrets were redacted automatically. That can miss some, so read this before you share it.";

/** A document may be read in another time zone. */
export function utcTime(ts: string): string {
  return `${ts.slice(0, 16).replace("T", " ")} UTC`;
}

export function factsOf({ sessionId, folder, summary: { branch, firstTs, lastTs }, thread }: OpenSession): Field[] {
  const fields: Field[] = [
    ["Session", sessionId],
    ["Folder", folder],
    ["Branch", branch],
    ["Time", firstTs && lastTs && `${utcTime(firstTs)} to ${utcTime(lastTs)}`],
    ["Length", counted(thread.length, "message")],
  ];
  return fields.filter(([, text]) => text).map(([label, text]) => [label, printableLine(text!)]);
}

/** What the document leaves out or marks. */
export function noticesOf({ thread, kinds }: OpenSession): string[] {
  const messages = Array.from({ length: thread.length }, (_, position) => thread.at(position));
  const cut = messages.filter(({ cut }) => cut).length;
  return [
    REDACTION_NOTICE,
    kinds && `Only messages of the kind ${kinds.join(" or ")} are included.`,
    cut > 0 && `Text was cut from ${counted(cut, "long message")}, marked "cut"; the text says where and how much.`,
    messages.some(({ rewound }) => rewound) && 'Turns marked "rewound" were taken back.',
    "Thinking, images, the contents of files that were read, and subagents' own steps are left out.",
  ].filter((notice) => typeof notice === "string");
}

/** The prompts in order, each in a line. The one at index 0 has the anchor `prompt-1`. */
export function outlineOf({ thread }: OpenSession): { text: string; isRewound: boolean }[] {
  return [...itemsOf(thread)].filter(({ message }) => message.kind === "prompt").map(({ message }) => (
    { text: shorten(headline(message, undefined), MAX_OUTLINE_LENGTH), isRewound: message.rewound === true }
  ));
}
