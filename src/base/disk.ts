import fs from "node:fs";
import path from "node:path";
import { retryWhileBusy } from "./busy.ts";
import { DamagedFileError, errorCode, isMissing, messageOf, tolerating, unlessMissing } from "./errors.ts";

/** Every change to the data folder passes through here, which is where tests inject failures. */
export const disk = {
  makeFolder(folder: string): void {
    retryWhileBusy(folder, () => fs.mkdirSync(folder, { recursive: true, mode: 0o700 }));
  },

  /** Fails with `EEXIST` if the file exists. A `durable` file is flushed to the device. */
  create(file: string, content: string | Uint8Array, durable = false): void {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const fd = retryWhileBusy(file, () => fs.openSync(file, "wx", 0o600));
    try {
      for (let at = 0; at < bytes.length;) at += fs.writeSync(fd, bytes, at, bytes.length - at);
      if (durable) fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  },

  /** Flushes a file or a folder to the device, unless its permissions or its file system do not allow that. */
  flush(target: string): void {
    let fd: number | undefined;
    try {
      // Windows flushes only what is open for writing.
      fs.fsyncSync(fd = retryWhileBusy(target, () => fs.openSync(target, path.sep === "/" ? "r" : "r+")));
    } catch (error) {
      if (!["EACCES", "EPERM", "EISDIR", "EINVAL", "ENOTSUP"].includes(errorCode(error) ?? "")) throw error;
    } finally {
      if (fd !== undefined) fs.closeSync(fd);
    }
  },

  /** A folder of another owner stays as it is; what is made in it is private all the same. */
  makePrivate(folder: string): void {
    tolerating((error) => errorCode(error) === "EPERM", () => fs.chmodSync(folder, 0o700));
  },

  rename(from: string, to: string): void {
    retryWhileBusy(`${from} or ${to}`, () => fs.renameSync(from, to));
  },

  touch(file: string): void {
    const now = new Date();
    retryWhileBusy(file, () => fs.utimesSync(file, now, now));
  },

  remove(target: string): void {
    retryWhileBusy(target, () => removeTree(target));
  },
};

/** Not `fs.rmSync`, which fails on Windows paths beyond ASCII in Node 23 to 24.13 (nodejs/node#61067). */
function removeTree(target: string): void {
  unlessMissing(() => {
    if (!fs.lstatSync(target).isDirectory()) return fs.unlinkSync(target);
    for (const name of fs.readdirSync(target)) removeTree(path.join(target, name));
    fs.rmdirSync(target);
  });
}

/** The names in a folder, none if it does not exist. */
export function namesIn(folder: string): string[] {
  return readIfPresent(folder, () => fs.readdirSync(folder)) ?? [];
}

/** Runs a read of `file`, and gives undefined if it does not exist. */
export function readIfPresent<T>(file: string, read: () => T): T | undefined {
  return unlessMissing(() => retryWhileBusy(file, read));
}

/** A file's text without a byte order mark, if the file exists. */
export function readText(file: string): string | undefined {
  return readIfPresent(file, () => new TextDecoder().decode(fs.readFileSync(file)));
}

/** Runs a read of a stored file. One that is missing or unreadable counts as damaged, so the other files stay usable. */
export function readStored<T>(file: string, read: () => T): T {
  try {
    return retryWhileBusy(file, read);
  } catch (error) {
    const isOfFile = isMissing(error) || ["EACCES", "EPERM", "EIO", "EISDIR"].includes(errorCode(error) ?? "");
    throw isOfFile ? new DamagedFileError(file, messageOf(error)) : error;
  }
}

/** Fills `target` from `position` as far as the file goes, and returns the number of bytes read. */
export function readAt(fd: number, target: Uint8Array, position: number): number {
  let filled = 0;
  while (filled < target.length) {
    const count = fs.readSync(fd, target.subarray(filled), 0, target.length - filled, position + filled);
    if (count === 0) break;
    filled += count;
  }
  return filled;
}
