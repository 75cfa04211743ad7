// Starts the real product as a child process.
import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import config from "../../deno.json" with { type: "json" };

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The flags with which `deno task start` runs the entry. */
const START_FLAGS = config.tasks.start.split("deno run ")[1].split(" ").slice(0, -1);

/** Starts the Deno entry of a checkout, from any working folder. */
export function denoEntry(root) {
  const files = ["--config", path.join(root, "deno.json"), path.join(root, "src", "main.ts")];
  return [Deno.execPath(), "run", ...START_FLAGS, ...files];
}

/** The start of a command line, for each runtime. Both need `deno task build` first, and run what is shipped. */
export const RUNTIMES = {
  // Asked for by its real path, since a version manager's shim may need the real home.
  node: [
    execFileSync("node", ["-p", "process.execPath"], { encoding: "utf8" }).trim(),
    path.join(ROOT, "npm", "bin.js"),
  ],
  deno: [
    Deno.execPath(),
    "run",
    ...START_FLAGS,
    "--no-config",
    "--unstable-worker-options",
    path.join(ROOT, "dist", "deno", "main.js"),
  ],
};

const cache = JSON.parse(execFileSync(Deno.execPath(), ["info", "--json"], { encoding: "utf8" }));
/** Deno files cached packages under the registry that they came from, so a child must name the same one. */
const INHERITED = /^(path|pathext|systemroot|comspec|temp|tmp|tmpdir|npm_config_registry)$/i;

/** The whole environment of a child that stays inside the fixture's home and needs no network. */
export function childEnv(fixture, more = {}) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
  return { ...inherited, DENO_DIR: cache.denoDir, DENO_NO_UPDATE_CHECK: "1", ...fixture.env, ...more };
}

/** Runs a command to its end. */
export function runToEnd([program, ...args], options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", ...options });
  if (error) throw error;
  return { code: status, stdout, stderr };
}
