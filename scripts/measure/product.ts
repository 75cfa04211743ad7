import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { envOf, type Folders, RunningServer } from "./server.ts";
import { bytesIn, filesIn, quantile, timed, timedEach } from "./timing.ts";

export interface Figures {
  buildMs?: number;
  buildMb?: number;
  builtIdleMb?: number;
  commandMs?: number;
  exactMs?: number;
  secretsMs?: number;
  coldMs?: number;
  queryMs?: number;
  queryP95?: number;
  alsoMs?: number;
  liveMs?: number;
  idleMb?: number;
  manyMs?: number;
  fromSmallMs?: number;
  fromLongMs?: number;
  readMs?: number;
  servedMb?: number;
  diskBytes?: number;
  /** After many appends, over the same after a fresh build of the grown history. */
  agedQuery?: number;
  agedDisk?: number;
}

const REST_MS = 60_000;
const SAMPLE_MS = 100;
/** Of several shapes: whole, with a dot or a slash, and cut short. */
const IDENTIFIERS = ["useState", "package.json", "ENOENT", "src/index", "TypeErr"];

export interface Program {
  command: string[];
  env: Record<string, string>;
  folders: Folders;
}

export interface Trial extends Program {
  /** Asked for once the history is indexed. */
  questions(server: RunningServer): Promise<{ query: string; also?: string[] }[]>;
  appends: number;
}

export async function started({ command, folders, env }: Program, query: string): Promise<RunningServer> {
  const server = new RunningServer(command, folders, { clearEnv: true, env });
  await server.handshake();
  await server.search({ query });
  return server;
}

/** Appends a prompt with a new word, and fails unless the next search finds it. */
async function appendAndFind(server: RunningServer, file: string): Promise<void> {
  const word = `w${crypto.randomUUID().slice(-12)}`;
  const row = {
    type: "user",
    uuid: crypto.randomUUID(),
    timestamp: new Date(),
    message: { content: `now see ${word}` },
  };
  fs.appendFileSync(file, `\n${JSON.stringify(row)}\n`);
  if (!(await server.search({ query: word }))[0].includes(word)) throw new Error(`An append to ${file} was not found`);
}

/** Runs one command of the command line to its end. */
async function runCommand({ command: [program, ...args], env, folders }: Program, ...words: string[]): Promise<void> {
  const options = { args: [...args, ...words], env: { ...envOf(folders), ...env }, clearEnv: true };
  const { code, stderr } = await new Deno.Command(program, options).output();
  if (code > 1) throw new Error(`${words[0]} failed: ${new TextDecoder().decode(stderr)}`);
}

export async function measureProduct(trial: Trial): Promise<Figures> {
  const { configDir, dataDir } = trial.folders;
  let server!: RunningServer;
  let sampledMb = 0;
  const sampler = setInterval(() => sampledMb = Math.max(sampledMb, server.megabytesWithChildren() ?? 0), SAMPLE_MS);
  const buildMs = await timed(async () => {
    server = new RunningServer(trial.command, trial.folders, { clearEnv: true, env: trial.env });
    await server.handshake();
    await server.search({ query: "error" });
  }).finally(() => clearInterval(sampler));
  const buildMb = Math.max(sampledMb, server.megabytes("peak") ?? 0) || undefined;
  await sleep(REST_MS);
  const builtIdleMb = server.megabytes("now");
  const diskBytes = bytesIn(dataDir);
  const questions = await trial.questions(server);
  const queries = questions.map(({ query }) => query);
  const coldTimes: number[] = [];
  for (const query of queries.slice(0, 7)) {
    await server.stop();
    coldTimes.push(await timed(async () => server = await started(trial, query)));
  }
  const searchTimes = (): Promise<number[]> => timedEach(queries, (query) => server.search({ query }));
  const times = await searchTimes();
  const servedMb = server.megabytes("peak");

  const transcripts = filesIn(configDir).filter(({ file }) =>
    file.endsWith(".jsonl") && !path.basename(file).startsWith("agent-")
  )
    .sort((a, b) => b.size - a.size).map(({ file }) => file);
  const alsoMs = quantile(await timedEach(questions, ({ query, also }) => server.search({ query, also })), 0.5);
  await appendAndFind(server, transcripts[0]);
  const liveMs = quantile(await timedEach(queries, (query) => server.searchFrom(transcripts[0], { query })), 0.5);
  await sleep(REST_MS);
  const idleMb = server.megabytes("now");
  const [coldMs, queryMs, queryP95] = [quantile(coldTimes, 0.5), quantile(times, 0.5), quantile(times, 0.95)];
  const figures: Figures = { buildMs, buildMb, diskBytes, coldMs, queryMs, queryP95, servedMb, alsoMs, liveMs, idleMb };
  const exact = (query: string): Promise<unknown> => server.searchFrom(transcripts[0], { query, exact: true });
  figures.builtIdleMb = builtIdleMb;
  figures.exactMs = quantile(await timedEach(IDENTIFIERS, exact), 0.5);
  figures.commandMs = quantile(
    await timedEach(queries.slice(0, 9), (query) => runCommand(trial, "search", "--", query)),
    0.5,
  );
  figures.secretsMs = await timed(() => runCommand(trial, "secrets"));
  for (let turn = 0; turn < trial.appends; turn++) {
    await appendAndFind(server, transcripts[turn * 7919 % transcripts.length]);
  }
  if (trial.appends > 0) {
    const aged = { ms: quantile(await searchTimes(), 0.5), bytes: bytesIn(dataDir) };
    await server.stop();
    await fs.promises.rm(dataDir, { recursive: true });
    server = await started(trial, "error");
    await searchTimes();
    figures.agedQuery = aged.ms / quantile(await searchTimes(), 0.5);
    figures.agedDisk = aged.bytes / bytesIn(dataDir);
  }
  await server.stop();
  return figures;
}
