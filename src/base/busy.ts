// Virus scanners, backup tools and search indexers open files that are not theirs. For that moment, Windows and network
// drives refuse to open, rename or delete the file, and to rename or delete its folder.
import path from "node:path";
import { errorCode, UserError } from "./errors.ts";

/** Windows reports a held file with any of these. Elsewhere the last two are lasting faults. */
const BUSY_CODES = ["EBUSY", "EPERM", ...path.sep === "/" ? [] : ["EACCES", "ENOTEMPTY"]];
/** Together far less than the time after which a lease counts as abandoned. */
const WAITS_MS = [5, 10, 20, 40, 80, 160, 320];
/** The paths that were waited for in vain. Each gets a single try, until it is free again. */
const stillBusy = new Set<string>();

export function isBusy(error: unknown): boolean {
  return BUSY_CODES.includes(errorCode(error) ?? "");
}

/** Runs a system call on `target`, and tries again for a moment while another program seems to hold it. */
export function retryWhileBusy<T>(target: string, call: () => T): T {
  const waits = stillBusy.delete(target) ? [] : WAITS_MS;
  for (let attempt = 0;; attempt++) {
    try {
      return call();
    } catch (cause) {
      if (!isBusy(cause)) throw cause;
      if (attempt === waits.length) {
        stillBusy.add(target);
        const code = errorCode(cause);
        const message = `${code}: another program, such as a virus scanner or a backup tool, may be holding ${target}`;
        throw Object.assign(new UserError(`${message}. Try again, and if it lasts, check the permissions`), { code });
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waits[attempt]);
    }
  }
}
