import { IdSet, unlessDamaged } from "../base/mod.ts";
import { bareEntry, type Entry, openRecord } from "../snapshot/mod.ts";
import {
  actionFor,
  type DataWriter,
  type Observation,
  readHead,
  recordFolder,
  RecordReader,
  type Terms,
} from "../store/mod.ts";
import { keysWith } from "./changes.ts";
import type { Draft } from "./draft.ts";
import { missingSince, type Retention, retentionsOf } from "./retention_policy.ts";
import type { Survey } from "./survey.ts";

type Stored = [key: string, entry: Entry];

/** Carries out the table of a record's life, on the store and on the next commit, for what one survey observed. */
export class Settler {
  #retentions: Map<string, Retention>;

  constructor(readonly writer: DataWriter, readonly draft: Draft, readonly survey: Survey) {
    this.#retentions = retentionsOf(survey.discovery.roots, survey.archiving.mode, survey.index.entries);
  }

  apply(key: string, observation: Observation, terms?: Terms): void {
    const { writer, draft, survey } = this;
    const entry = survey.index.entries.get(key)!;
    const action = actionFor(entry.status, observation, terms);
    const newKey = writer.carryOut(action, key, missingSince(entry, this.#retentions.get(entry.source)));
    // Any other record that moves is taken up by the next survey, as one that has no entry.
    if (action === "archive" && entry.parts.length > 0) draft.rekey(key, newKey!, { ...entry, status: "archived" });
    else if (action !== "keep") draft.drop(key);
    if (observation === "forgotten" && survey.files.has(key)) draft.set(key, bareEntry(entry, "excluded"));
  }

  /** Decides on the records whose transcripts vanished or returned, each together with the rest of its session. */
  settleSessions(): void {
    const { entries } = this.survey.index;
    const ids = keysWith(this.survey, "vanished", "returned").map((key) => entries.get(key)!.sessionId);
    const sessions = new Map(ids.map((id): [string, Stored[]] => [id, []]));
    for (const record of entries) sessions.get(record[1].sessionId)?.push(record);
    for (const records of sessions.values()) this.#settle(records.sort(([, a], [, b]) => a.mtime - b.mtime));
  }

  /** `records` are one session's, oldest first. The newest is moved last, so that after a kill it decides again. */
  #settle(records: Stored[]): void {
    const { due } = this.survey;
    const staying = records.filter(([key, { parts }]) => !due.has(key) && parts.length > 0);
    const vanished: Stored[] = [];
    // Subagents return first, since it is their missing parent that calls them back.
    const leaving = records.filter(([key]) => due.has(key));
    leaving.sort(([, a], [, b]) =>
      Number(a.status === "missing" && !a.agent) - Number(b.status === "missing" && !b.agent)
    );
    for (const [key, entry] of leaving) {
      const holders = staying.filter(([, { source, status }]) => source === entry.source || status === "archived");
      if (this.#isHeldBy(key, holders.filter(([, { agent }]) => agent === entry.agent))) this.apply(key, "copied");
      else if (due.get(key) === "returned") this.apply(key, "returned");
      else vanished.push([key, entry]);
    }
    // The newest of a session's vanished transcripts decides for all of them in its root.
    const young = vanished.filter(([, { source, mtime }]) => mtime > this.#retentions.get(source)!.oldBefore);
    const termsOf = ({ source, restored }: Entry): Terms => ({
      mode: this.#retentions.get(source)!.mode,
      isOld: !young.some(([, other]) => other.source === source),
      isPinned: restored === true,
    });
    const isLost = staying.every(([, { agent }]) => agent) &&
      vanished.some(([, entry]) => !entry.agent && actionFor(entry.status, "vanished", termsOf(entry)) === "setAside");
    if (isLost) { for (const [key] of staying) this.apply(key, "orphaned"); }
    for (const [key, entry] of vanished) this.apply(key, "vanished", termsOf(entry));
  }

  #isHeldBy(key: string, holders: Stored[]): boolean {
    const { layout, beat } = this.writer;
    const ids = new IdSet();
    for (const holder of holders) for (const { id } of openRecord(layout, ...holder).messages(beat)) ids.add(id);
    const folder = recordFolder(layout, key);
    const messages = unlessDamaged(() => [...new RecordReader(folder, readHead(folder).parts).messages(beat)]);
    return messages?.every(({ id }) => ids.has(id)) ?? false;
  }
}
