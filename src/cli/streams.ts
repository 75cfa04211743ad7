import { defuse, errorCode, messageOf } from "../base/mod.ts";
import { redact } from "../redactor/mod.ts";
import type { Host, Output } from "./host.ts";
import { printableLine } from "./printable.ts";

const READER_GONE = new Set(["EPIPE", "ECONNRESET", "EOF"]);

/** Stdout and stderr. A stream that has failed takes no more text. */
export class Streams {
  /** False once the whole terminal has been lent, where a line of status would spoil the picture. */
  showsStatus = true;
  #hasStatus = false;
  #failures = new Map<Output, unknown>();
  #writes = new Map<Output, Promise<void>>();

  constructor(readonly host: Pick<Host, "stdout" | "stderr">) {}

  /** Text must be printable already. Bytes are not for a terminal. */
  out(text: string | Uint8Array): void {
    this.#write(this.host.stdout, text);
  }

  /** The text must be printable already. */
  err(text: string): void {
    this.#write(this.host.stderr, text);
  }

  /** Draws a printable line on stderr, which the next output erases. */
  status(line: string): void {
    if (!this.showsStatus) return;
    this.#hasStatus = false;
    this.err(`\r${line}\x1b[K`);
    this.#hasStatus = true;
  }

  /** One line on stderr. It may quote what the user typed, so it is redacted. */
  warn(message: string): void {
    this.err(`claude-remind: ${printableLine(defuse(redact(message))).trim()}\n`);
  }

  /** Waits until all is written. False if output was lost, unless its reader had merely stopped reading. */
  async flush(): Promise<boolean> {
    this.#eraseStatus();
    await this.#writes.get(this.host.stdout);
    const failure = this.#failures.get(this.host.stdout);
    const isLost = failure !== undefined && !READER_GONE.has(errorCode(failure) ?? "");
    if (isLost) this.warn(`Cannot write the output: ${messageOf(failure)}`);
    await this.#writes.get(this.host.stderr);
    return !isLost;
  }

  #eraseStatus(): void {
    if (!this.#hasStatus) return;
    this.#hasStatus = false;
    this.err("\r\x1b[K");
  }

  #write(stream: Output, text: string | Uint8Array): void {
    this.#eraseStatus();
    if (this.#failures.has(stream)) return;
    const fail = (error: unknown): void => {
      if (error && !this.#failures.has(stream)) this.#failures.set(stream, error);
    };
    if (!this.#writes.has(stream)) stream.on("error", fail);
    // A write to a file throws at once, where one to a pipe calls back.
    const written = new Promise((resolve) => stream.write(text, resolve)).then(fail, fail);
    this.#writes.set(stream, written);
  }
}
