import { Buffer } from "node:buffer";
import type { OpenFile } from "./open_file.ts";

/** A few bytes can unpack to a great many, so they are fed in small slices. */
const SLICE_BYTES = 1024;
let zstd: typeof import("fzstd") | undefined;

export function isPacked(path: string): boolean {
  return path.endsWith(".zst");
}

/** Reading is synchronous and few histories are compressed, so whoever will read files says so first. */
export async function prepareToRead(paths: string[]): Promise<void> {
  if (paths.some(isPacked)) zstd ??= await import("fzstd");
}

/** The content of a zstd file, as far as it can be unpacked. `onDamage` is told if that is not all of it. */
export function* unpackedBlocks(file: OpenFile, onDamage: () => void): Generator<Buffer> {
  const blocks: Buffer[] = [];
  const stream = new zstd!.Decompress((bytes) => blocks.push(Buffer.from(bytes)));
  const { size } = file.state;
  for (let at = 0; at < size; at += SLICE_BYTES) {
    const slice = file.bytes(at, Math.min(at + SLICE_BYTES, size));
    try {
      stream.push(new Uint8Array(slice), at + SLICE_BYTES >= size);
    } catch {
      // All that fzstd throws is about its input.
      yield* blocks;
      return onDamage();
    }
    yield* blocks.splice(0);
  }
}
