import fs from "node:fs";
import {
  disk,
  errorCode,
  isBusy,
  isOutsideSandbox,
  messageOf,
  namesIn,
  overlap,
  readText,
  realPath,
  unlessMissing,
  UserError,
} from "../base/mod.ts";
import { redact } from "../redactor/mod.ts";
import { historyFoldersOf, type Root } from "../scanner/mod.ts";
import type { DataWriter, Layout } from "../store/mod.ts";

const OWN_NAME = /^(?:index\.json|preferences\.json|lease.*|tmp|profiles)$/;
/** What a file manager leaves in any folder that it has shown. */
const CLUTTER = /^(?:\.DS_Store|\._.*|\.localized|Icon\r|\.directory|Thumbs\.db|desktop\.ini)$/i;

/** An agent's own files are never written to, so the data folder must lie apart from every history folder. */
export function refuseOverlap({ data, platform }: Layout, roots: Root[]): void {
  const history = roots.flatMap(historyFoldersOf).find((folder) => overlap(realPath(folder), realPath(data), platform));
  if (history) {
    throw new UserError(`The data folder ${data} overlaps the history in ${history}. Set CLAUDE_REMIND_DIR to another`);
  }
}

/** Makes the folders that a writer needs. */
export function prepareDataFolder(writer: DataWriter): void {
  const { layout } = writer;
  const { tmp, profiles, profile, store, archive, missing, segments, restored, configDir } = layout;
  for (const folder of [tmp, profiles, profile, store, archive, missing, segments, restored]) {
    const stats = unlessMissing(() => fs.lstatSync(folder));
    if (!stats) writer.makeFolder(folder);
    else if (!stats.isDirectory()) throw new UserError(`${folder} is a link or a file. Put a real folder in its place`);
  }
  // A folder that also holds the user's own files keeps its permissions.
  const isOpen = layout.platform !== "win32" && (fs.statSync(layout.data).mode & 0o077) !== 0;
  if (isOpen && namesIn(layout.data).every((name) => OWN_NAME.test(name) || CLUTTER.test(name))) {
    disk.makePrivate(layout.data);
  }
  const label = JSON.stringify({ configDir: redact(configDir) }) + "\n";
  if (readText(layout.profileLabel) !== label) writer.replace(layout.profileLabel, label);
}

/** Says of a failed system call or a refused permission which folder is at fault, and the way out. */
export function explainFailure(layout: Layout, error: unknown): unknown {
  const code = errorCode(error) ?? "";
  if (error instanceof UserError || !(isOutsideSandbox(error) || /^E[A-Z]+$/.test(code))) return error;
  // One from a worker thread has lost its class, but not its message.
  if (isBusy(error)) return new UserError(messageOf(error), { cause: error });
  const reason = isOutsideSandbox(error) ? "access is denied" : messageOf(error);
  const remedy = ["ENOSPC", "EDQUOT"].includes(code) ? "Free some space" : "Make it writable";
  const otherwise = "move it with all that it holds and set CLAUDE_REMIND_DIR to the new place";
  const message = `Cannot use the data folder ${layout.data} (${reason}). ${remedy}, or ${otherwise}`;
  return new UserError(message, { cause: error });
}
