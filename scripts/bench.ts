// deno task bench [claude folder]: measures the product beside a bare parse, ripgrep and a whole MiniSearch index.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import type { Hit } from "../src/search/hit.ts";
import { command, ROOT } from "./command.ts";
import { writeMadeUpHistory } from "./measure/made_up_history.ts";
import { type Figures, measureProduct } from "./measure/product.ts";
import { readQuestions } from "./measure/questions.ts";
import { inScratch, type RunningServer } from "./measure/server.ts";
import { bytesIn, medianTime, timed } from "./measure/timing.ts";

const USAGE =
  "Usage: deno task bench [claude folder] [--megabytes N] [--questions FILE] [--appends N] [--only node,deno,minisearch]";
const QUERIES = 60;
const MEASURE = path.join(ROOT, "scripts", "measure");

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    megabytes: { type: "string", default: "200" },
    questions: { type: "string" },
    appends: { type: "string", default: "0" },
    only: { type: "string", default: "node,deno,minisearch" },
  },
});
const only = values.only.split(",");
const hasProduct = only.includes("node") || only.includes("deno");
if (positionals.length > 1 || !(Number(values.megabytes) > 0) || !(Number(values.appends) >= 0) || !hasProduct) {
  console.error(USAGE);
  Deno.exit(2);
}

let queries = values.questions
  ? readQuestions(values.questions).map(({ query }) => query).slice(0, QUERIES)
  : undefined;

/** Without questions, the queries are the openings of the newest sessions' last messages. */
async function queriesOf(server: RunningServer): Promise<string[]> {
  queries ??= JSON.parse((await server.search({ limit: 50 }))[0]).map((hit: Hit) =>
    hit.snippet.split(/\s+/).slice(0, 8).join(" ")
  );
  if (queries!.length === 0) throw new Error("The history holds no session");
  return queries!;
}

async function ripgrepTime(projects: string): Promise<number | undefined> {
  const scan = new Deno.Command("rg", { args: ["-l", "-i", "-F", "no such words in here", projects] });
  try {
    return await medianTime(5, () => scan.output());
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    console.error("ripgrep is not installed, so it is left out");
    return undefined;
  }
}

async function measureWholeIndex(dataDir: string, file: string): Promise<Figures> {
  const run = (...args: string[]): Promise<string> =>
    command(Deno.execPath(), [
      "run",
      "-A",
      "--v8-flags=--max-old-space-size=12000",
      path.join(MEASURE, "whole_index.ts"),
      ...args,
    ]);
  const buildMs = await timed(() => run("build", dataDir, file));
  const { coldMs, queryMs, p95, megabytes } = JSON.parse(await run("search", file, ...queries!));
  return { buildMs, coldMs, queryMs, queryP95: p95, servedMb: megabytes, diskBytes: fs.statSync(file).size };
}

await inScratch(async (home) => {
  const configDir = path.join(home, "claude");
  const projects = path.join(configDir, "projects");
  // The benchmark appends to transcripts, so it works on a copy, without links that lead back to the original.
  const filter = (file: string): boolean => !fs.lstatSync(file).isSymbolicLink();
  if (positionals[0]) {
    fs.cpSync(fs.realpathSync(path.join(positionals[0], "projects")), projects, { recursive: true, filter });
  } else writeMadeUpHistory(configDir, Number(values.megabytes));

  const node = (await command("node", ["-p", "process.execPath"])).trim();
  const historyBytes = bytesIn(projects);
  const parseMs: number = JSON.parse(await command(node, [path.join(MEASURE, "bare_parse.mjs"), projects])).ms;
  const scanMs = await ripgrepTime(projects);
  const emptyMs = await medianTime(9, () => command(node, ["-e", ""], { clearEnv: true }));

  const permissions = ["--cached-only", "--allow-read", "--allow-write", "--allow-env"];
  const commands = {
    node: [node, path.join(ROOT, "npm", "bin.js")],
    deno: [
      Deno.execPath(),
      "run",
      ...permissions,
      "--config",
      path.join(ROOT, "deno.json"),
      path.join(ROOT, "src", "main.ts"),
    ],
  };
  const env = { DENO_DIR: JSON.parse(await command(Deno.execPath(), ["info", "--json"])).denoDir };
  const dataDir = path.join(home, "data");
  const columns: [string, Figures][] = [];
  for (const [name, program] of Object.entries(commands).filter(([name]) => only.includes(name))) {
    fs.rmSync(dataDir, { recursive: true, force: true });
    const folders = { home, configDir, dataDir };
    columns.push([
      name,
      await measureProduct({ command: program, env, folders, queries: queriesOf, appends: Number(values.appends) }),
    ]);
  }
  if (only.includes("minisearch")) {
    columns.push(["minisearch", await measureWholeIndex(dataDir, path.join(home, "whole.json"))]);
  }

  const row = (field: keyof Figures, divisor: number | undefined, digits: number): Record<string, number> =>
    Object.fromEntries(
      columns.flatMap(([name, figures]) =>
        figures[field] === undefined || !divisor ? [] : [[name, Number((figures[field] / divisor).toFixed(digits))]]
      ),
    );
  console.log(`${os.cpus().length} cores, ${os.cpus()[0].model}; ${Math.round(historyBytes / 1e6)} MB of history`);
  console.log(
    `Bare parse ${parseMs.toFixed(0)} ms, ripgrep ${scanMs?.toFixed(0) ?? "-"} ms, empty Node ${emptyMs.toFixed(0)} ms`,
  );
  console.table({
    "First build, s": row("buildMs", 1000, 1),
    "  / bare parse": row("buildMs", parseMs, 2),
    "Median search, ms": row("queryMs", 1, 0),
    "  / ripgrep": row("queryMs", scanMs, 2),
    "Slowest twentieth, ms": row("queryP95", 1, 0),
    "New process to first reply, ms": row("coldMs", 1, 0),
    "  / empty Node": row("coldMs", emptyMs, 1),
    "Search after an append, ms": row("freshMs", 1, 0),
    "Peak memory building, MB": row("buildMb", 1, 0),
    "Peak memory searching, MB": row("servedMb", 1, 0),
    "Disk, % of history": row("diskBytes", historyBytes / 100, 2),
    ...Number(values.appends) > 0 && {
      "Search after the appends / fresh": row("agedQuery", 1, 2),
      "Disk after the appends / fresh": row("agedDisk", 1, 2),
    },
  });
});
