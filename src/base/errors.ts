/** A failure that the user can act on. Its message names what failed and the way out. */
export class UserError extends Error {}

/** A stored file is missing, or does not hold what the index says it holds. */
export class DamagedFileError extends Error {
  constructor(readonly file: string, reason: string) {
    super(`${file} is damaged: ${reason}`);
  }
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

export function isMissing(error: unknown): boolean {
  const code = errorCode(error);
  return code === "ENOENT" || code === "ENOTDIR";
}

/** Whether the sandbox refused a call. */
export function isOutsideSandbox(error: unknown): boolean {
  return error instanceof Error && ["NotCapable", "PermissionDenied"].includes(error.name) &&
    errorCode(error) !== "EACCES";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs a call, and gives undefined if it throws an error that was to be expected. */
export function tolerating<T>(isExpected: (error: unknown) => boolean, call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (isExpected(error)) return undefined;
    throw error;
  }
}

/** Runs a read, and gives undefined if its file or folder does not exist. */
export function unlessMissing<T>(read: () => T): T | undefined {
  return tolerating(isMissing, read);
}

/** Runs a read that can be done without, and gives undefined if the system or the sandbox does not allow it. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  return tolerating((error) => errorCode(error) !== undefined || isOutsideSandbox(error), read);
}

/** Runs a read of the store, and gives undefined if it meets damage. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  return tolerating((error) => error instanceof DamagedFileError, read);
}
