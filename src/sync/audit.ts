import { unlessDamaged } from "../base/mod.ts";
import type { IndexedPart } from "../snapshot/mod.ts";
import { type Layout, messagesOf, readPart, recordFolder } from "../store/mod.ts";
import { keyOf } from "./changes.ts";
import { inUrgentOrder } from "./plan_tasks.ts";
import type { Survey } from "./survey.ts";

/** Reads live records to find damage, such as a power cut leaves, while their transcripts can still mend it. */
export class Auditor {
  #sound = new WeakSet<IndexedPart>();

  constructor(readonly layout: Layout) {}

  /** The keys of damaged records. Each part is read once, those nearest the sweep first, until the time is up. */
  findDamaged({ index, files, discovery }: Survey, budgetMs: number): string[] {
    const deadline = Date.now() + budgetMs;
    const unchecked = [...files].filter(([key]) =>
      index.entries.get(key)?.parts.some((part) => !this.#sound.has(part))
    );
    const damaged: string[] = [];
    for (const file of inUrgentOrder(unchecked.map(([, file]) => file), discovery.roots, "oldest")) {
      const key = keyOf(file);
      const { parts, status } = index.entries.get(key)!;
      for (const [at, part] of parts.entries()) {
        if (Date.now() > deadline) return damaged;
        if (this.#sound.has(part) || status !== "live") continue;
        if (unlessDamaged(() => messagesOf(readPart(recordFolder(this.layout, key), parts, at)))) this.#sound.add(part);
        else if (damaged.at(-1) !== key) damaged.push(key);
      }
    }
    return damaged;
  }
}
