import path from "node:path";
import { writeMadeUpHistory } from "./measure/made_up_history.ts";
import { inScratch, RunningServer } from "./measure/server.ts";

/** Has Node answer a search and then save the bytecode that it compiled, which cuts a fifth off a first reply. */
export async function writeCodeCache(dist: string): Promise<void> {
  const script = `
    const fs = require("node:fs");
    const { CODE_CACHE, launch } = require(${JSON.stringify(path.join(dist, "node_launch.js"))});
    const program = launch();
    process.on("exit", () => fs.writeFileSync(CODE_CACHE, program.createCachedData()));`;
  const node = new Deno.Command("node", { args: ["-p", "process.execPath"] });
  let executable: string;
  try {
    // Asked for by its real path, since a version manager's shim may need the real home.
    executable = new TextDecoder().decode(node.outputSync().stdout).trim();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    return console.error("Node is not installed, so the build has no code cache and starts a little slower");
  }
  await inScratch(async (home) => {
    const folders = { home, configDir: path.join(home, "claude"), dataDir: path.join(home, "data") };
    writeMadeUpHistory(folders.configDir, 1);
    const server = new RunningServer([executable, "-e", script], folders);
    await server.handshake();
    await server.search({ query: "ko ri tu me kotuba not-there" });
    if (await server.stop() !== 0) throw new Error("The built program did not end cleanly");
  });
}
