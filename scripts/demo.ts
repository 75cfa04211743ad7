// deno task demo [words...]: runs a command in the sandbox, on a made-up history and with a temporary data folder.
import path from "node:path";
import config from "../deno.json" with { type: "json" };
import { command, ROOT } from "./command.ts";
import { writeDemoHistory } from "./demo_history.ts";
import { envOf, inScratch } from "./measure/server.ts";

const QUESTION = ["search", "how did we fix the database tests?", "--format", "text"];
const START = config.tasks.start.split("deno run ")[1].split(" ");

// Deno keeps its packages under the real home, which the product does not get.
const { denoDir } = JSON.parse(await command(Deno.execPath(), ["info", "--json"]));
// Ctrl-C is for the product. The temporary folder is removed once that has ended.
Deno.addSignalListener("SIGINT", () => {});

Deno.exitCode = await inScratch(async (home) => {
  const folders = { home, configDir: path.join(home, "claude"), dataDir: path.join(home, "data") };
  writeDemoHistory(folders.configDir);
  const args = ["run", ...START, ...Deno.args.length > 0 ? Deno.args : QUESTION];
  const env = { ...envOf(folders), DENO_DIR: denoDir };
  return (await new Deno.Command(Deno.execPath(), { args, cwd: ROOT, env }).spawn().status).code;
});
