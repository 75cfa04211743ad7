import { Buffer } from "node:buffer";

const MAX_LINE_LENGTH = 32 * 1024 * 1024;
const NEWLINE = 0x0a;

export interface LineSink {
  /** The bytes are valid only during the call. `end` counts the stream's bytes before the newline. */
  line(bytes: Buffer, end: number): void;
  /** Called once for each line over the limit, which is never held in memory. */
  oversized(limit: number): void;
}

/** Splits a stream of bytes on 0x0A alone. How the stream is cut into chunks makes no difference. */
export class LineSplitter {
  #pieces: Buffer[] = [];
  /** How many bytes of an unfinished line are held. */
  held = 0;
  /** How many bytes it was given. */
  length = 0;

  /** `skipping` says that the stream starts inside an oversized line. */
  constructor(readonly sink: LineSink, public skipping = false, readonly longest = MAX_LINE_LENGTH) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      const piece = chunk.subarray(start, end);
      if (this.#accepts(piece)) {
        this.sink.line(this.held ? Buffer.concat([...this.#pieces, piece]) : piece, this.length + end);
      }
      this.#drop();
      this.skipping = false;
    }
    this.length += chunk.length;
    const rest = chunk.subarray(start);
    if (rest.length > 0 && this.#accepts(rest)) {
      this.#pieces.push(Buffer.from(rest));
      this.held += rest.length;
    }
  }

  /** The last line, if no newline has ended it. */
  unfinished(): Buffer {
    return Buffer.concat(this.#pieces);
  }

  #accepts(piece: Buffer): boolean {
    if (!this.skipping && this.held + piece.length > this.longest) {
      this.#drop();
      this.skipping = true;
      this.sink.oversized(this.longest);
    }
    return !this.skipping;
  }

  #drop(): void {
    if (this.held > 0) this.#pieces = [];
    this.held = 0;
  }
}
