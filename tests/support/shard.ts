// Deno gives each test file an isolate of its own, which loads and compiles the product anew. Running the files in a few
// shards saves a quarter of the time. A file still runs alone: deno test -A --no-check tests/work/log_test.ts
import fs from "node:fs";

const TESTS = new URL("../", import.meta.url);

/** Registers the tests of every nth file, where n is the number of files in `shards/`. */
export async function importShard(shardUrl) {
  const shards = fs.readdirSync(new URL("shards", TESTS)).sort();
  const own = shards.findIndex((name) => shardUrl.endsWith(`/${name}`));
  const files = fs.readdirSync(TESTS, { recursive: true }).filter((name) => name.endsWith("_test.ts")).sort();
  for (const file of files.filter((_, at) => at % shards.length === own)) await import(new URL(file, TESTS).href);
}
