// Saves the bytecode of what a search runs, as a server and as a command. That of all the code would cost 8 MB of memory.
import path from "node:path";
import { command } from "./command.ts";
import { writeMadeUpHistory } from "./measure/made_up_history.ts";
import { envOf, inScratch, RunningServer } from "./measure/server.ts";

/** Runs the program whose `start.js` is the first argument. V8 accepts bytecode only if no flag has changed since its start. */
const SAVING = `
  const { start, BYTECODE } = require(process.argv[1]);
  require("node:v8").setFlagsFromString = () => {};
  const script = start();
  const checked = () => require("node:zlib").gzipSync(script.createCachedData(), { level: 0 });
  process.on("exit", () => require("node:fs").writeFileSync(BYTECODE, checked()));`;

/** The second run starts from what the first saved, and adds to it. */
export function saveBytecode(dist: string): Promise<void> {
  return inScratch(async (home) => {
    const folders = { home, configDir: path.join(home, "claude"), dataDir: path.join(home, "data") };
    const args = ["-e", SAVING, path.join(dist, "start.js")];
    writeMadeUpHistory(folders.configDir, 1);
    const server = new RunningServer(["node", ...args, "serve"], folders);
    await server.handshake();
    await server.search({ query: "why did ko ri fail", also: ["tu me"], format: "text" });
    await server.search({ query: "Error: ko ri tu_me" });
    await server.stop();
    await command("node", [...args, "search", "ko", "ri"], { env: envOf(folders), stderr: "piped" });
  });
}
