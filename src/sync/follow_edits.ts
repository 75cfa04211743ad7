import { unlessDamaged } from "../base/mod.ts";
import type { Message } from "../conversation/mod.ts";
import { isPreview } from "../scanner/mod.ts";
import { openRecord } from "../snapshot/mod.ts";
import { liveKey, readHead, recordFolder, recordNameOf, RecordReader, redactAgain } from "../store/mod.ts";
import type { DataWriter } from "../store/mod.ts";
import type { Draft } from "./draft.ts";
import { nameOf } from "./holders.ts";

/**
 * Gives the messages of an archived or cut record the text that they have in the same transcript now. So a name that
 * the user edits out of a transcript also leaves its earlier records. Returns the record's key if it was rewritten.
 */
export function followEdits(writer: DataWriter, draft: Draft, key: string): string | undefined {
  const { layout, beat } = writer;
  const newerKey = liveKey(recordNameOf(key));
  const earlier = draft.index.entries.get(key), newer = draft.index.entries.get(newerKey);
  if (!earlier || newer?.status !== "live") return undefined;
  const stored = unlessDamaged(() => [...new RecordReader(recordFolder(layout, key)).messages(beat)]) ?? [];
  const texts = new Map(stored.map((message) => [nameOf(message), message.text]));
  const edited = new Map<string, Message>();
  for (const message of openRecord(layout, newerKey, newer).messages(beat)) {
    const isEdited = (texts.get(nameOf(message)) ?? message.text) !== message.text;
    if (isEdited && !isPreview(message)) edited.set(message.id, { ...message, rewound: undefined });
  }
  if (edited.size === 0) return undefined;
  // Under a new key, an archived record is indexed again, also after a kill.
  const newKey = earlier.status === "archived" ? writer.carryOut("archive", key)! : key;
  if (newKey !== key) draft.drop(key);
  const folder = recordFolder(layout, newKey);
  redactAgain(writer, folder, readHead(folder), stored.map((message) => edited.get(message.id) ?? message));
  return newKey;
}
