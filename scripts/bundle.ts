import fs from "node:fs";
import path from "node:path";
import { command } from "./command.ts";

/** Bundles entries, with chunks that load on demand, into a new folder. Returns the files that went into it. */
export async function bundle(entries: string[], folder: string): Promise<string[]> {
  const flags = ["--quiet", "--platform=deno", "--code-splitting", "--sourcemap=external", `--outdir=${folder}`];
  await command(Deno.execPath(), ["bundle", ...flags, ...entries]);
  const maps = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".map"));
  return maps.flatMap((name) => {
    const map = fs.realpathSync(path.join(folder, name));
    const { sources }: { sources: string[] } = JSON.parse(fs.readFileSync(map, "utf8"));
    fs.rmSync(map);
    return sources.map((source) => path.resolve(path.dirname(map), decodeURIComponent(source)));
  });
}
