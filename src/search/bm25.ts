import { BM25 } from "./tuning.ts";

export function inverseFrequency(matching: number, total: number): number {
  return Math.log(1 + (total - matching + 0.5) / (matching + 0.5));
}

/** The inverse frequency, damped. */
export function rarity(matching: number, total: number): number {
  return inverseFrequency(matching, total) ** BM25.rarityPower;
}

/** What `count` occurrences are worth in a text of `relativeLength` times the mean length. */
export function saturate(count: number, relativeLength: number, k: number, b: number): number {
  return count * (k + 1) / (count + k * (1 - b + b * relativeLength));
}
