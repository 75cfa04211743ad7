// deno task bench [claude folder]: measures the product beside a bare parse, ripgrep, lstat and an empty Node.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import type { Hit } from "../src/search/hit.ts";
import { command, ROOT } from "./command.ts";
import { writeMadeUpHistory } from "./measure/made_up_history.ts";
import { type Figures, measureProduct, type Program, type Trial } from "./measure/product.ts";
import { readQuestions } from "./measure/questions.ts";
import { inScratch } from "./measure/server.ts";
import { manySessions, oneLongSession } from "./measure/shapes.ts";
import { bytesIn, medianTime } from "./measure/timing.ts";

const USAGE =
  "Usage: deno task bench [claude folder] [--megabytes N] [--questions FILE] [--appends N] [--only node,deno] [--no-shapes]";
const QUERIES = 60;
const MEASURE = path.join(ROOT, "scripts", "measure");

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    megabytes: { type: "string", default: "200" },
    questions: { type: "string" },
    appends: { type: "string", default: "0" },
    only: { type: "string", default: "node,deno" },
    "no-shapes": { type: "boolean" },
  },
});

const node = (await command("node", ["-p", "process.execPath"])).trim();
const denoFlags = ["--cached-only", "--allow-read", "--allow-write", "--allow-env", `--config=${ROOT}/deno.json`];
const runtimes = Object.entries({
  node: [node, path.join(ROOT, "npm", "bin.js")],
  deno: [Deno.execPath(), "run", ...denoFlags, path.join(ROOT, "src", "main.ts")],
}).filter(([name]) => values.only.split(",").includes(name));
if (positionals.length > 1 || !(Number(values.megabytes) > 0) || !(Number(values.appends) >= 0) || !runtimes.length) {
  console.error(USAGE);
  Deno.exit(2);
}
const env = { DENO_DIR: JSON.parse(await command(Deno.execPath(), ["info", "--json"])).denoDir };
const figures = new Map(runtimes.map(([name]): [string, Figures] => [name, {}]));

/** Without questions, the queries are the openings of the newest sessions' last messages. */
const questions: Trial["questions"] = async (server) => {
  if (values.questions) return readQuestions(values.questions).slice(0, QUERIES);
  const openings: string[] = JSON.parse((await server.search({ limit: 50 }))[0])
    .map((hit: Hit) => hit.snippet.split(/\s+/).slice(0, 8).join(" "));
  if (openings.length === 0) throw new Error("The history holds no session");
  return openings.map((query, at) => ({ query, also: openings.slice(at + 1, at + 5) }));
};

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

/** Measures each runtime on a history that `prepare` writes into a scratch folder. */
function onHistory(prepare: (configDir: string) => Promise<(program: Program) => Promise<Figures>>): Promise<void> {
  return inScratch(async (home) => {
    const configDir = path.join(home, "claude");
    const measure = await prepare(configDir);
    for (const [name, command] of runtimes) {
      const folders = { home, configDir, dataDir: path.join(home, name) };
      Object.assign(figures.get(name)!, await measure({ command, env, folders }));
    }
  });
}

let historyBytes = 0, parseMs = 0, lstatMs = 0, scanMs: number | undefined;
const emptyMs = await medianTime(9, () => command(node, ["-e", ""], { clearEnv: true }));
await onHistory(async (configDir) => {
  const projects = path.join(configDir, "projects");
  // The benchmark appends to transcripts, so it works on a copy, without links that lead back to the original.
  const filter = (file: string): boolean => !fs.lstatSync(file).isSymbolicLink();
  if (positionals[0]) {
    fs.cpSync(fs.realpathSync(path.join(positionals[0], "projects")), projects, { recursive: true, filter });
  } else writeMadeUpHistory(configDir, Number(values.megabytes));
  historyBytes = bytesIn(projects);
  parseMs = JSON.parse(await command(node, [path.join(MEASURE, "bare_parse.mjs"), projects])).ms;
  scanMs = await ripgrepTime(projects);
  return (program) => measureProduct({ ...program, questions, appends: Number(values.appends) });
});
if (!values["no-shapes"]) {
  await onHistory(async (configDir) => {
    const measure = manySessions(configDir);
    lstatMs = Number(await command(node, [path.join(MEASURE, "bare_lstat.mjs"), configDir]));
    return measure;
  });
  await onHistory((configDir) => Promise.resolve(oneLongSession(configDir)));
}

/** A row's label, its figure, what that is divided by, and its decimals. */
const ROWS: [string, keyof Figures, number | undefined | keyof Figures, number][] = [
  ["First build, s", "buildMs", 1000, 1],
  ["  / bare parse", "buildMs", parseMs, 2],
  ["A real call, ms", "liveMs", 1, 0],
  ["  / ripgrep", "liveMs", scanMs, 2],
  ["A search with nothing changed, ms", "queryMs", 1, 0],
  ["   / ripgrep", "queryMs", scanMs, 2],
  ["  its slowest twentieth, ms", "queryP95", 1, 0],
  ["  with other wordings / without", "alsoMs", "queryMs", 2],
  ["New process to first reply, ms", "coldMs", 1, 0],
  ["  / empty Node", "coldMs", emptyMs, 1],
  ["One search command, ms", "commandMs", 1, 0],
  ["    / ripgrep", "commandMs", scanMs, 2],
  ["An exact search, ms", "exactMs", 1, 0],
  ["     / ripgrep", "exactMs", scanMs, 2],
  ["The secrets command, s", "secretsMs", 1000, 1],
  ["   / bare parse", "secretsMs", parseMs, 2],
  ["Peak memory building, with child processes, MB", "buildMb", 1, 0],
  ["  a minute later, MB", "builtIdleMb", 1, 0],
  ["Peak memory searching, MB", "servedMb", 1, 0],
  ["Memory after a minute's rest, MB", "idleMb", 1, 0],
  ["Disk, % of history", "diskBytes", historyBytes / 100, 2],
  ["Search after the appends / fresh", "agedQuery", 1, 2],
  ["Disk after the appends / fresh", "agedDisk", 1, 2],
  ["A real call among 30,000 sessions, ms", "manyMs", 1, 0],
  ["  / one lstat of each", "manyMs", lstatMs, 2],
  ["A real call from 150,000 messages, ms", "fromLongMs", 1, 0],
  ["  / from a small session", "fromLongMs", "fromSmallMs", 2],
  ["Reading the last of them by id / that call", "readMs", "fromSmallMs", 2],
];
console.log(`${os.cpus().length} cores, ${os.cpus()[0].model}; ${Math.round(historyBytes / 1e6)} MB of history`);
console.log(
  `Bare parse ${parseMs.toFixed(0)} ms, ripgrep ${scanMs?.toFixed(0) ?? "-"} ms, empty Node ${emptyMs.toFixed(0)} ms`,
);
console.table(Object.fromEntries(ROWS.flatMap(([label, field, by, digits]) => {
  const cells = [...figures].flatMap(([name, measured]) => {
    const [value, divisor] = [measured[field], typeof by === "string" ? measured[by] : by];
    return value === undefined || !divisor ? [] : [[name, Number((value / divisor).toFixed(digits))]];
  });
  return cells.length > 0 ? [[label, Object.fromEntries(cells)]] : [];
})));
