type NumberArray = Uint8Array | Uint16Array | Uint32Array | Int32Array;

/** The same array if it has room for `length` items, otherwise a larger copy. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
}

export function bytesOf(array: NumberArray): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export class ByteWriter {
  #bytes = new Uint8Array(1024);
  length = 0;

  /** Seven bits a byte, lowest first. */
  varint(value: number): void {
    if (this.length + 5 > this.#bytes.length) this.#bytes = withRoom(this.#bytes, this.length + 5);
    for (; value > 0x7f; value >>>= 7) this.#bytes[this.length++] = value & 0x7f | 0x80;
    this.#bytes[this.length++] = value;
  }

  bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }
}

export class ByteReader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  varint(): number {
    let byte = this.bytes[this.at++];
    let value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = this.bytes[this.at++];
      value |= (byte & 0x7f) << shift;
    }
    return value;
  }
}
