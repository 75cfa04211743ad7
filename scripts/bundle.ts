import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { command } from "./command.ts";

/**
 * The MCP SDK loads these at every start, to check what a user types into a form. This server shows no form, so they
 * are left out: they are a quarter of its code.
 */
const UNUSED = ["ajv", "ajv-formats"];
const STAND_IN = "unused.js";

/**
 * Bundles entries into a folder, and returns the files that went into it. What is imported on demand is run on demand
 * too, and as ES modules it gets a chunk of its own.
 */
export async function bundle(entries: string[], folder: string, format: "esm" | "cjs" = "esm"): Promise<string[]> {
  const form = format === "esm" ? "--code-splitting" : "--format=cjs";
  const flags = ["--quiet", "--platform=deno", form, "--minify", "--sourcemap=external"];
  const external = UNUSED.map((name) => `--external=${name}`);
  await command(Deno.execPath(), ["bundle", ...flags, ...external, `--outdir=${folder}`, ...entries]);
  standInForUnused(folder, format);
  const maps = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".map"));
  return maps.flatMap((name) => {
    const map = fs.realpathSync(path.join(folder, name));
    const { sources }: { sources: string[] } = JSON.parse(fs.readFileSync(map, "utf8"));
    fs.unlinkSync(map);
    return sources.map((source) => sourcePath(source, map));
  });
}

export const DENO_WORKERS = ["runtime/deno/sandbox", "runtime/deno/worker"];

/** Bundles the program for Deno, as an executable holds it. */
export function bundleForDeno(folder: string): Promise<string[]> {
  return bundle(["main", ...DENO_WORKERS].map((name) => `src/${name}.ts`), folder);
}

/** A source map names each source by a URL: a relative one, or a whole `file:` one if it lies on another drive. */
export function sourcePath(source: string, map: string): string {
  return fileURLToPath(new URL(source, pathToFileURL(map)));
}

/** `deno bundle` can leave a package out, but cannot put another module in its place. */
function standInForUnused(folder: string, format: "esm" | "cjs"): void {
  const imports = new RegExp(`(?<=from ?|require\\()"(?:${UNUSED.join("|")})"`, "g");
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".js")) continue;
    const file = path.join(folder, name);
    const standIn = `./${"../".repeat(name.split(path.sep).length - 1)}${STAND_IN}`;
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(imports, `"${standIn}"`));
  }
  fs.writeFileSync(
    path.join(folder, STAND_IN),
    `${format === "esm" ? "export default" : "module.exports ="} function () {}\n`,
  );
}
