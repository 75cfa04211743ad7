import { unlessDamaged } from "../base/mod.ts";
import type { IndexedPart } from "../snapshot/mod.ts";
import { type Layout, messagesOf, readPart, recordFolder } from "../store/mod.ts";
import { keyOf } from "./changes.ts";
import { inUrgentOrder } from "./plan_tasks.ts";
import type { Survey } from "./survey.ts";

const sound = new WeakSet<IndexedPart>();

/**
 * The keys of live records with damage, such as a power cut leaves, found while their transcripts can still mend it.
 * Each part is read once, those nearest the sweep first, until the time is up.
 */
export function findDamaged(layout: Layout, { index, files, discovery }: Survey, budgetMs: number): string[] {
  const deadline = Date.now() + budgetMs;
  const unchecked = [...files].filter(([key]) => index.entries.get(key)?.parts.some((part) => !sound.has(part)));
  const damaged: string[] = [];
  for (const file of inUrgentOrder(unchecked.map(([, file]) => file), discovery.roots, "oldest")) {
    const key = keyOf(file);
    const { parts, status } = index.entries.get(key)!;
    for (const [at, part] of parts.entries()) {
      if (Date.now() > deadline) return damaged;
      if (sound.has(part) || status !== "live") continue;
      if (unlessDamaged(() => messagesOf(readPart(recordFolder(layout, key), parts, at)))) sound.add(part);
      else if (damaged.at(-1) !== key) damaged.push(key);
    }
  }
  return damaged;
}
