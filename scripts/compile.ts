// deno task compile [--out=folder] [--deno=program] [target…]: standalone executables, with checksums and notices.
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/base/errors.ts";
import { bundleForDeno, DENO_WORKERS } from "./bundle.ts";
import { command, ROOT } from "./command.ts";
import { NOTICES_FILE, noticesFor } from "./notices.ts";
import { executableName, TARGETS } from "./targets.ts";

/** The entry's own permissions. It narrows them for the sandbox, then revokes them. */
const FLAGS = ["--no-prompt", "--allow-read", "--allow-write", "--allow-env", "--unstable-worker-options"];

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { out: { type: "string" }, deno: { type: "string" } },
});
const out = path.resolve(values.out ?? path.join(ROOT, "dist"));
const compiler = values.deno ?? Deno.execPath();
const targets = positionals.length > 0 ? positionals : Object.keys(TARGETS);

const unknown = targets.find((target) => !Object.hasOwn(TARGETS, target));
if (unknown) {
  console.error(`There is no target "${unknown}". Choose from ${Object.keys(TARGETS).join(", ")}`);
  Deno.exit(2);
}

/** In the format of `sha256sum`, for every executable in the folder. */
function checksums(): string {
  return Object.keys(TARGETS).map(executableName).filter((name) => fs.existsSync(path.join(out, name)))
    .map((name) => `${createHash("sha256").update(fs.readFileSync(path.join(out, name))).digest("hex")}  ${name}\n`)
    .join("");
}

/** Deno 1 has no global `Buffer`, which the MCP SDK uses. */
function addBuffer(file: string): void {
  fs.appendFileSync(file, '\nimport { Buffer as NodeBuffer } from "node:buffer";\nglobalThis.Buffer = NodeBuffer;\n');
}

/**
 * `deno compile` succeeds with any file as its runtime. If DENORT_BIN names Deno 2 itself, it writes plain Deno. So an
 * executable for this machine is run, and one for another must come from the runtime that Deno chose.
 */
async function faultOf(file: string, target: string): Promise<string | undefined> {
  if (TARGETS[target] !== Deno.build.target) {
    if (Deno.env.get("DENORT_BIN")) return "it is for another platform, so the runtime in DENORT_BIN cannot be tried";
    return fs.readFileSync(file).includes("CLAUDE_REMIND_DIR") ? undefined : "it does not hold the program's code";
  }
  const home = path.join(staging, "home");
  const env = { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: "", CLAUDE_REMIND_DIR: "" };
  const help = await command(file, ["--help"], { env }).catch(messageOf);
  return help.startsWith("Usage: claude-remind") ? undefined : `--help gave "${help.trim().split("\n")[0]}"`;
}

// Deno 1 keeps part of what `node:fs` needs behind a flag.
const isDeno1 = (await command(compiler, ["--version"])).startsWith("deno 1.");
const flags = [...FLAGS, ...isDeno1 ? ["--unstable-fs"] : [], ...DENO_WORKERS.map((name) => `--include=${name}.js`)];

// Compiled from a bundle outside the checkout, an executable holds only the code that runs, and no npm package.
const staging = fs.mkdtempSync(path.join(os.tmpdir(), "claude-remind-"));
try {
  const inputs = await bundleForDeno(staging);
  if (isDeno1) addBuffer(path.join(staging, `${DENO_WORKERS[0]}.js`));
  fs.mkdirSync(out, { recursive: true });
  fs.writeFileSync(path.join(out, NOTICES_FILE), noticesFor(inputs));
  for (const target of targets) {
    const [draft, file] = [staging, out].map((folder) => path.join(folder, executableName(target)));
    const output = [`--target=${TARGETS[target]}`, `--output=${draft}`];
    await command(compiler, ["compile", "--quiet", "--no-config", "--no-check", ...flags, ...output, "main.js"], {
      cwd: staging,
    });
    const fault = await faultOf(draft, target);
    if (fault) {
      console.error(`The ${target} executable was not kept: ${fault}. If DENORT_BIN is set, unset it`);
      Deno.exitCode = 1;
      break;
    }
    // macOS kills a signed program that was overwritten in place.
    fs.rmSync(file, { force: true });
    fs.copyFileSync(draft, file);
    fs.writeFileSync(path.join(out, "SHA256SUMS"), checksums());
    console.log(file);
  }
} finally {
  await fs.promises.rm(staging, { recursive: true, force: true });
}
