// A record's life. This table says whether stored text is kept, set aside or erased after each observation.
// `sync/` makes the observations, and decides which records are copies, which are pinned and which count as old.

import type { ArchiveMode } from "../config.ts";

/** What has become of a transcript and its record. The first five have a transcript. */
export type RecordStatus =
  | "live"
  | "partial" // More of a long transcript is to be read.
  | "rowless" // The transcript no longer has a readable row, so the record is the only copy.
  | "blank" // The transcript never had one. There is no record.
  | "excluded" // The user asked to forget it. There is no record.
  | "archived"
  | "missing" // The transcript vanished young. The record is in no reply, and is kept for 30 days.
  | "cut" // The same, for messages that left a transcript which is still there.
  | "newer"; // A later release stored it.

export type Action = "keep" | "read" | "unlist" | "archive" | "setAside" | "setAsideCut" | "erase";

/** What else decides what becomes of a record whose transcript vanished or was cut. */
export interface Circumstances {
  mode: ArchiveMode;
  /** The transcript was old enough for its agent to have swept it. */
  isOld: boolean;
  /** The record holds text that was archived before, or that was added to a restored copy. */
  isPinned: boolean;
}

type Rule = Action | ((circumstances: Circumstances) => Action);

const unlessPinned = (action: Action): Rule => ({ isPinned }) => isPinned ? "archive" : action;
/** Why a file went cannot be seen, so a young one is set aside and not erased. */
const retire = (ifYoung: Action): Rule => ({ mode, isOld, isPinned }) =>
  isPinned ? "archive" : mode === "off" ? "erase" : mode === "all" || isOld ? "archive" : ifYoung;

const withTranscript = (rule: Rule): Row => ({ live: rule, partial: rule, rowless: rule });
const withText = (rule: Rule): Row => ({ ...withTranscript(rule), archived: rule, missing: rule, cut: rule });

type Row = Partial<Record<RecordStatus, Rule>>;

/** For each thing that can be observed, what is done in each status. A record whose status is not named is kept. */
export const LIFE = {
  /** The transcript is not as it was read. */
  changed: { ...withTranscript("read"), blank: "read", excluded: "read", newer: "read" },
  /** The transcript cannot be seen: its folder is unreadable, its source is away, or the sandbox lacks it. */
  hidden: {},
  away: {},
  ungranted: {},
  /** The transcript is not in a folder that could be listed. */
  vanished: withTranscript(retire("setAside")),
  /** The transcript was replaced or cut, and lacks some of the record's messages. */
  cut: withTranscript(retire("setAsideCut")),
  /** The record is an archived subagent's, and its parent session goes missing. */
  orphaned: { archived: "setAside" },
  /** The session has a transcript again. */
  returned: { missing: "archive" },
  /** Other records, which stay, hold every one of its messages. */
  copied: withText("erase"),
  expired: { missing: "erase", cut: "erase" },
  recovered: { missing: "archive", cut: "archive" },
  forgotten: { ...withText("erase"), newer: "erase" },
  /** The user removes its source, while the transcript can be read or while it cannot. */
  removed: { ...withTranscript(unlessPinned("erase")), rowless: unlessPinned("setAside"), newer: "setAside" },
  removedUnseen: { ...withTranscript(unlessPinned("setAside")), newer: "setAside" },
  /** The index has an entry, but the record or transcript that it describes is gone. */
  baseless: { ...withText("unlist"), blank: "unlist", excluded: "unlist", newer: "unlist" },
} satisfies Record<string, Row>;

export type Observation = keyof typeof LIFE;

export function callsForAction(status: RecordStatus, observation: Observation): boolean {
  return status in LIFE[observation];
}

export function actionFor(status: RecordStatus, observation: Observation, known?: Partial<Circumstances>): Action {
  const rule = (LIFE[observation] as Row)[status] ?? "keep";
  return typeof rule === "string" ? rule : rule({ mode: "on", isOld: false, isPinned: false, ...known });
}
