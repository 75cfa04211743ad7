import { bareEntry } from "../snapshot/mod.ts";
import { actionFor, isPinned, recordFolder, rememberKeptOut } from "../store/mod.ts";
import type { Circumstances, DataWriter, Observation } from "../store/mod.ts";
import { keysWith } from "./changes.ts";
import type { Draft } from "./draft.ts";
import { Holders, type KeyedEntry } from "./holders.ts";
import { missingSince, type Retention, retentionsOf } from "./retention_policy.ts";
import type { Survey } from "./survey.ts";

/** Carries out the table of a record's life, on the store and on the next commit, for what one survey observed. */
export class Settler {
  #retentions: Map<string, Retention>;

  constructor(readonly writer: DataWriter, readonly draft: Draft, readonly survey: Survey) {
    this.#retentions = retentionsOf(survey.discovery.roots, survey.archiving.mode, survey.index.entries);
  }

  apply(key: string, observation: Observation, circumstances?: Circumstances): void {
    const { writer, draft, survey } = this;
    const entry = survey.index.entries.get(key)!;
    const action = actionFor(entry.status, observation, circumstances);
    const wasKeptOut = entry.status === "excluded" && !entry.isSubagent &&
      !survey.forgetting.listed.has(entry.sessionId);
    if (observation === "baseless" && wasKeptOut && !survey.files.has(key)) rememberKeptOut(writer, entry.sessionId);
    const newKey = writer.carryOut(action, key, missingSince(entry, this.#retentions.get(entry.source)));
    // An indexed record keeps its entry in the archive. Any other that moves gets a new entry from the next survey.
    if (action === "archive" && entry.parts.length > 0) draft.rekey(key, newKey!, { ...entry, status: "archived" });
    else if (action !== "keep") draft.drop(key);
    if (observation === "forgotten" && survey.files.has(key)) draft.set(key, bareEntry(entry, "excluded"));
  }

  /**
   * Decides on the records whose transcripts vanished or returned, and drops those of `copies` that live records hold.
   * Each is looked at together with the rest of its session.
   */
  settleSessions(copies: Set<string>): void {
    const { entries } = this.survey.index;
    const ids = [...keysWith(this.survey, "vanished", "returned"), ...copies].map((key) => entries.get(key)!.sessionId);
    const sessions = new Map(ids.map((id): [string, KeyedEntry[]] => [id, []]));
    for (const record of entries) sessions.get(record[1].sessionId)?.push(record);
    for (const records of sessions.values()) {
      records.sort(([, a], [, b]) => a.mtime - b.mtime);
      // A missing subagent is brought back because its missing parent has a transcript again. If the parent were settled
      // first and the process then killed, nothing would tell the next survey to bring the subagent back.
      const subagents = records.filter(([, { isSubagent }]) => isSubagent);
      const kept = [subagents, records.filter(([, { isSubagent }]) => !isSubagent)].flatMap((group) => {
        const rest = this.#dropCopies(group, copies);
        for (const [key] of rest) if (this.survey.due.get(key) === "returned") this.apply(key, "returned");
        return rest;
      });
      this.#retire(kept.sort(([, a], [, b]) => a.mtime - b.mtime));
    }
  }

  /**
   * Drops each record whose messages are all in others, and returns the rest. One of `copies`, which is archived or set
   * aside already, is dropped only for live records. One whose transcript has just vanished or returned is also dropped
   * for archived records, and for an older one that vanished with it: of a file and its backup, only the file is kept.
   */
  #dropCopies(records: KeyedEntry[], copies: Set<string>): KeyedEntry[] {
    const { due, files } = this.survey;
    const holders = new Holders(this.writer);
    const mayHold = ([, { source }]: KeyedEntry): boolean => !this.#retentions.get(source)?.isNeverArchived;
    const live = records.filter(([key, { status }]) => status === "live" && files.has(key));
    for (const record of live.filter(mayHold)) holders.add(record);
    const isKept = (record: KeyedEntry): boolean => {
      const found = holders.of(record);
      if (!found) return true;
      this.pinHolders(record, found);
      this.apply(record[0], "copied");
      return false;
    };
    const rest = records.filter((record) => due.has(record[0]) || !copies.has(record[0]) || isKept(record));
    for (const record of rest) if (record[1].status === "archived") holders.add(record);
    return rest.filter((record) => {
      if (!due.has(record[0])) return true;
      if (!isKept(record)) return false;
      if (due.get(record[0]) === "vanished" && mayHold(record)) holders.add(record);
      return true;
    });
  }

  /**
   * Pins the records that take the place of one that was archived, or would have been. Otherwise a swept session with a
   * fresh backup would go missing when the backup is deleted, since the backup is young.
   */
  pinHolders([key, entry]: KeyedEntry, holders: Iterable<KeyedEntry>): void {
    const circumstances = this.#circumstancesOf([key, entry]);
    const wasKept = entry.status === "archived" || circumstances.isPinned;
    const wouldBeKept = actionFor(entry.status, "vanished", circumstances) === "archive";
    for (const [holder, { status, mtime, source }] of holders) {
      const isAsSafe = mtime <= entry.mtime && source === entry.source;
      if (status !== "archived" && (wasKept || (wouldBeKept && !isAsSafe))) this.writer.pin(holder);
    }
  }

  /**
   * `records` are one session's, oldest first. If one that vanished was young, all that vanished from its source count
   * as young. The youngest is moved last, so that after a kill the rest is decided the same way. If the session itself
   * goes missing, its archived subagents go with it. A session that was archived and then went on is archived again.
   */
  #retire(records: KeyedEntry[]): void {
    const { due } = this.survey;
    const vanished = records.filter(([key]) => due.get(key) === "vanished").map((record) => {
      return { key: record[0], entry: record[1], circumstances: this.#circumstancesOf(record) };
    });
    const young = vanished.filter(({ circumstances }) => !circumstances.isOld);
    const youngRoots = new Set(young.map(({ entry }) => entry.source));
    const wasArchived = records.some(([, { status, isSubagent }]) => status === "archived" && !isSubagent);
    for (const { entry, circumstances } of vanished) {
      circumstances.isOld = !youngRoots.has(entry.source);
      circumstances.isPinned ||= wasArchived && !this.#retentions.get(entry.source)?.isNeverArchived;
    }
    const staying = records.filter(([key, { parts }]) => !due.has(key) && parts.length > 0);
    const own = vanished.filter(({ entry }) => !entry.isSubagent);
    const fates = own.map(({ entry, circumstances }) => actionFor(entry.status, "vanished", circumstances));
    if (staying.every(([, { isSubagent }]) => isSubagent) && fates.includes("setAside") && !fates.includes("archive")) {
      for (const [key] of staying) this.apply(key, "orphaned");
    }
    for (const { key, circumstances } of vanished) this.apply(key, "vanished", circumstances);
  }

  #circumstancesOf([key, { source, mtime, restored }]: KeyedEntry): Circumstances {
    const { mode = "on", oldBefore = 0 } = this.#retentions.get(source) ?? {};
    return { mode, isOld: mtime <= oldBefore, isPinned: restored ?? isPinned(recordFolder(this.writer.layout, key)) };
  }
}
