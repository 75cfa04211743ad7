// Reads and parses every line under a folder once, on one thread, and prints the milliseconds. Runs under Node.
import fs from "node:fs";
import path from "node:path";
import process from "node:process";

const folder = process.argv[2];
const start = performance.now();
let broken = 0;
for (const name of fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".jsonl"))) {
  const bytes = fs.readFileSync(path.join(folder, name));
  for (let from = 0; from < bytes.length;) {
    const to = (bytes.indexOf(0x0a, from) + 1) || bytes.length;
    try {
      JSON.parse(bytes.toString("utf8", from, to));
    } catch {
      broken++;
    }
    from = to;
  }
}
console.log(JSON.stringify({ ms: performance.now() - start, broken }));
