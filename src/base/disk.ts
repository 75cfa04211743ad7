import fs from "node:fs";
import path from "node:path";
import { errorCode, unlessMissing } from "./errors.ts";

/** Every change to the data folder passes through here, which is where tests inject failures. */
export const disk = {
  makeFolder(folder: string): void {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  },

  /** Fails with `EEXIST` if the file exists. A `durable` file is flushed to the device. */
  create(file: string, content: string | Uint8Array, durable = false): void {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const fd = fs.openSync(file, "wx", 0o600);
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
      fs.fsyncSync(fd = fs.openSync(target, path.sep === "/" ? "r" : "r+"));
    } catch (error) {
      if (!["EACCES", "EPERM", "EISDIR", "EINVAL", "ENOTSUP"].includes(errorCode(error) ?? "")) throw error;
    } finally {
      if (fd !== undefined) fs.closeSync(fd);
    }
  },

  /** A folder of another owner stays as it is; what is made in it is private all the same. */
  makePrivate(folder: string): void {
    try {
      fs.chmodSync(folder, 0o700);
    } catch (error) {
      if (errorCode(error) !== "EPERM") throw error;
    }
  },

  rename(from: string, to: string): void {
    fs.renameSync(from, to);
  },

  touch(file: string): void {
    const now = new Date();
    fs.utimesSync(file, now, now);
  },

  remove(target: string): void {
    removeTree(target);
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

const BUSY_WAITS_MS = [5, 10, 20, 40, 80, 160, 320];

/** Renames. Windows refuses while a reader or a virus scanner has the target open, so there it is tried again. */
export function move(from: string, to: string, platform: string): void {
  for (let attempt = 0;; attempt++) {
    try {
      return disk.rename(from, to);
    } catch (error) {
      const isBusy = platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
      if (!isBusy || attempt === BUSY_WAITS_MS.length) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BUSY_WAITS_MS[attempt]);
    }
  }
}

/** The names in a folder, none if it does not exist. */
export function namesIn(folder: string): string[] {
  return unlessMissing(() => fs.readdirSync(folder)) ?? [];
}

/** A file's text without a byte order mark, if the file exists. */
export function readText(file: string): string | undefined {
  return unlessMissing(() => new TextDecoder().decode(fs.readFileSync(file)));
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
