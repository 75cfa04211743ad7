import { Buffer } from "node:buffer";
import fs from "node:fs";
import { DamagedFileError, hashText, readAt, readStored } from "../base/mod.ts";

const PAGE = 2048;
const PAGE_WORDS = PAGE / 4;

/** Ties checksums to the file of one name. */
const seedOf = (name: string): number => hashText(name) & 0xffffff;

function pageChecksum(words: Int32Array, page: number, seed: number): number {
  let even = seed;
  let odd = ~seed;
  for (let at = page * PAGE_WORDS, end = at + PAGE_WORDS; at < end; at += 2) {
    even = Math.imul(even ^ words[at], 0x9e3779b1);
    even ^= even >>> 15;
    odd = Math.imul(odd ^ words[at + 1], 0x85ebca6b);
    odd ^= odd >>> 13;
  }
  return even ^ odd;
}

/** Joins the pieces, pads them to whole pages, and appends one checksum a page. */
export function withChecksums(pieces: Uint8Array[], name: string): Uint8Array {
  const seed = seedOf(name);
  const pages = Math.ceil(pieces.reduce((sum, piece) => sum + piece.length, 0) / PAGE);
  const words = new Int32Array(pages * (PAGE_WORDS + 1));
  const bytes = new Uint8Array(words.buffer);
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  for (let page = 0; page < pages; page++) words[pages * PAGE_WORDS + page] = pageChecksum(words, page, seed + page);
  return bytes;
}

/** An immutable file that is read by position. No byte is returned unchecked. */
export class CheckedFile {
  #fd: number | undefined;
  #checksums: Int32Array | undefined;

  constructor(readonly path: string, readonly name: string) {}

  read(start: number, end: number): Buffer {
    const fd = this.#fd ??= readStored(this.path, () => fs.openSync(this.path, "r"));
    const checksums = this.#checksums ??= this.#readChecksums(fd);
    const first = Math.floor(start / PAGE);
    const pages = Math.ceil(end / PAGE) - first;
    if (first + pages > checksums.length) throw new DamagedFileError(this.path, "it is too short");
    const bytes = Buffer.allocUnsafe(pages * PAGE);
    if (readAt(fd, bytes, first * PAGE) < bytes.length) throw new DamagedFileError(this.path, "it is too short");
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    for (let page = 0, seed = seedOf(this.name); page < pages; page++) {
      if (pageChecksum(words, page, seed + first + page) !== checksums[first + page]) {
        throw new DamagedFileError(this.path, "a checksum is wrong");
      }
    }
    return bytes.subarray(start - first * PAGE, end - first * PAGE);
  }

  /** The next read opens it again. An idle reader holds no file, so erased text really leaves the disk. */
  close(): void {
    if (this.#fd !== undefined) fs.closeSync(this.#fd);
    this.#fd = undefined;
  }

  #readChecksums(fd: number): Int32Array {
    const pages = fs.fstatSync(fd).size / (PAGE + 4);
    if (!Number.isInteger(pages)) throw new DamagedFileError(this.path, "its length is wrong");
    const checksums = new Int32Array(pages);
    readAt(fd, new Uint8Array(checksums.buffer), pages * PAGE);
    return checksums;
  }
}
