import { Buffer } from "node:buffer";

/** Collects JSON Lines as UTF-8. Encoding line by line spares a joined string, which one wide character would double. */
export class LineBuffer {
  #bytes = Buffer.allocUnsafe(16 * 1024);
  length = 0;

  add(value: unknown): void {
    const line = JSON.stringify(value);
    const most = this.length + 3 * line.length + 1;
    if (most > this.#bytes.length) {
      const larger = Buffer.allocUnsafe(Math.max(most, 4 * this.#bytes.length));
      this.#bytes.copy(larger, 0, 0, this.length);
      this.#bytes = larger;
    }
    this.length += this.#bytes.write(line, this.length);
    this.#bytes[this.length++] = 0x0a;
  }

  /** Empties the buffer. The bytes are valid until the next `add`. */
  take(): Buffer {
    const bytes = this.#bytes.subarray(0, this.length);
    this.length = 0;
    return bytes;
  }
}
