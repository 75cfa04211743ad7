// deno task eval <claude folder> <questions> [--misses]: scores one search for each labelled question.
import { Buffer } from "node:buffer";
import path from "node:path";
import { parseArgs } from "node:util";
import type { Hit } from "../src/search/hit.ts";
import { ROOT } from "./command.ts";
import { type Question, readQuestions } from "./measure/questions.ts";
import { inScratch, RunningServer } from "./measure/server.ts";

const SETTINGS = {
  "default": {},
  "limit: 1": { limit: 1 },
  "compact": { format: "compact" },
  "full": { format: "full" },
};

interface Mark {
  question: Question;
  /** Of the first hit in a right session; -1 if there is none. */
  rank: number;
  hasAnswer: boolean;
  bytes: number;
}

async function mark(server: RunningServer, question: Question, setting: object): Promise<Mark> {
  const texts = await server.search({ query: question.query, ...setting });
  const hits: Hit[] = JSON.parse(texts[0]);
  const squeeze = (text: string): string => text.replace(/\s+/g, " ");
  const shown = hits.flatMap((hit) => [hit.aiTitle ?? "", hit.snippet, ...hit.related?.map(({ text }) => text) ?? []])
    .map(squeeze);
  return {
    question,
    rank: hits.findIndex((hit) => question.sessions.includes(hit.sessionId)),
    hasAnswer: question.answers.some((answer) => shown.some((text) => text.includes(squeeze(answer)))),
    bytes: Buffer.byteLength(texts.join("\n")),
  };
}

function figures(marks: Mark[]): Record<string, number> {
  const percent = (test: (mark: Mark) => boolean): number =>
    Math.round(1000 * marks.filter(test).length / marks.length) / 10;
  return {
    questions: marks.length,
    hit1: percent(({ rank }) => rank === 0),
    hit5: percent(({ rank }) => rank >= 0),
    answer: percent(({ hasAnswer }) => hasAnswer),
    bytes: Math.round(marks.reduce((sum, { bytes }) => sum + bytes, 0) / marks.length),
  };
}

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { misses: { type: "boolean" } },
});
if (positionals.length !== 2) {
  console.error("Usage: deno task eval <claude folder> <questions.jsonl> [--misses]");
  Deno.exit(2);
}
const questions = readQuestions(positionals[1]);
await inScratch(async (home) => {
  const folders = { home, configDir: path.resolve(positionals[0]), dataDir: path.join(home, "data") };
  const server = new RunningServer(["node", path.join(ROOT, "npm", "bin.js")], folders);
  await server.handshake();
  const [listed, notes] = await server.search({ limit: 1 });
  if (listed === "[]") throw new Error(notes);
  const table: Record<string, Record<string, number>> = {};
  for (const [name, setting] of Object.entries(SETTINGS)) {
    const marks: Mark[] = [];
    for (const question of questions) marks.push(await mark(server, question, setting));
    table[name] = figures(marks);
    if (name !== "default") continue;
    table["  odd lines"] = figures(marks.filter((_, index) => index % 2 === 0));
    if (marks.length > 1) table["  even lines"] = figures(marks.filter((_, index) => index % 2 === 1));
    for (const [kind, group] of Map.groupBy(marks, ({ question }) => question.kind)) {
      if (kind) table[`  ${kind}`] = figures(group);
    }
    for (const { question, rank, hasAnswer } of values.misses ? marks : []) {
      if (rank !== 0 || !hasAnswer) {
        console.log(`rank ${rank + 1 || "-"}, answer ${hasAnswer}: ${JSON.stringify(question.query)}`);
      }
    }
  }
  await server.stop();
  console.table(table);
});
