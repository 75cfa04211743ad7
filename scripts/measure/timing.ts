import fs from "node:fs";
import path from "node:path";

/** In milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Times the work for each item in turn. */
export async function timedEach<T>(items: T[], work: (item: T) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (const item of items) times.push(await timed(() => work(item)));
  return times;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
}

export async function medianTime(runs: number, work: () => unknown): Promise<number> {
  return quantile(await timedEach(Array.from({ length: runs }), work), 0.5);
}

export function filesIn(folder: string): { file: string; size: number }[] {
  return fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((name) => {
    const stats = fs.lstatSync(path.join(folder, name));
    return stats.isFile() ? [{ file: path.join(folder, name), size: stats.size }] : [];
  });
}

export function bytesIn(folder: string): number {
  return filesIn(folder).reduce((sum, { size }) => sum + size, 0);
}
