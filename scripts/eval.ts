// Scores one search for each labelled question, with and without its other wordings. docs/search.md has the method.
import { Buffer } from "node:buffer";
import path from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "./command.ts";
import { type Question, readQuestions } from "./measure/questions.ts";
import { inScratch, RunningServer } from "./measure/server.ts";

const USAGE = "Usage: deno task eval <claude folder> <questions.jsonl>... [--arguments JSON] [--misses]";
const DOUBT = /Only part of the query matched|probably never discussed|Nothing in the history matches/;

interface Mark {
  question: Question;
  /** Of the first hit in a right session; -1 if there is none. */
  rank: number;
  hasAnswer: boolean;
  /** The reply holds an outdated answer, and not the right one. */
  isStale: boolean;
  /** The reply is empty, or says that its match is weak. */
  isWarned: boolean;
  bytes: number;
}

async function mark(server: RunningServer, question: Question, more: object): Promise<Mark> {
  const [reply] = await server.search({ query: question.query, ...more, format: "text" });
  const squeeze = (text: string): string => text.replace(/\s+/g, " ");
  const holds = (texts: string[] = []): boolean => texts.some((text) => squeeze(reply).includes(squeeze(text)));
  const shortIds = reply.match(/(?<=^## )\S+/gm) ?? [];
  return {
    question,
    rank: shortIds.findIndex((start) => question.sessions.some((id) => id.startsWith(start))),
    hasAnswer: holds(question.answers),
    isStale: holds(question.stale) && !holds(question.answers),
    isWarned: DOUBT.test(reply),
    bytes: Buffer.byteLength(reply),
  };
}

function isAbsent({ question }: Mark): boolean {
  return question.sessions.length === 0;
}

/** A figure is left out where no question counts towards it. */
function figures(marks: Mark[]): Record<string, number> {
  const present = marks.filter((mark) => !isAbsent(mark));
  const mean = (among: Mark[], value: (mark: Mark) => number): number =>
    Math.round(among.reduce((sum, mark) => sum + value(mark), 0) / among.length);
  const percent = (among: Mark[], test: (mark: Mark) => boolean): number =>
    mean(among, (mark) => test(mark) ? 1000 : 0) / 10;
  const all = {
    questions: marks.length,
    hit1: percent(present, ({ rank }) => rank === 0),
    hit5: percent(present, ({ rank }) => rank >= 0 && rank < 5),
    answer: percent(present, ({ hasAnswer }) => hasAnswer),
    stale: percent(present.filter(({ question }) => question.stale), ({ isStale }) => isStale),
    bytes: mean(present, ({ bytes }) => bytes),
    absentBytes: mean(marks.filter(isAbsent), ({ bytes }) => bytes),
    doubted: percent(present.filter(({ rank }) => rank === 0), ({ isWarned }) => isWarned),
    warned: percent(marks.filter(isAbsent), ({ isWarned }) => isWarned),
  };
  return Object.fromEntries(Object.entries(all).filter(([, figure]) => !Number.isNaN(figure)));
}

function printMisses(marks: Mark[]): void {
  for (const mark of marks) {
    const { question, rank, hasAnswer, isWarned } = mark;
    if (isAbsent(mark) ? isWarned : rank === 0 && hasAnswer) continue;
    const fault = isAbsent(mark) ? "no warning" : `rank ${rank + 1 || "-"}, answer ${hasAnswer}`;
    console.log(`${fault}: ${JSON.stringify(question.query)}`);
  }
}

const { values, positionals: [configDir, ...files] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { misses: { type: "boolean" }, arguments: { type: "string", default: "{}" } },
});
if (files.length === 0) {
  console.error(USAGE);
  Deno.exit(2);
}
const sets = files.map((file) => ({ name: path.basename(file), questions: readQuestions(file) }));
const hasOtherWordings = sets.some(({ questions }) => questions.some(({ also }) => also));
const given = JSON.parse(values.arguments);

await inScratch(async (home) => {
  const folders = { home, configDir: path.resolve(configDir), dataDir: path.join(home, "data") };
  const server = new RunningServer(["node", path.join(ROOT, "npm", "bin.js")], folders);
  await server.handshake();
  const [listed, notes] = await server.search({ limit: 1 });
  if (listed === "[]") throw new Error(notes);
  for (const withAlso of hasOtherWordings ? [false, true] : [false]) {
    console.log(withAlso ? "With other wordings" : "The query alone");
    const groups = new Map<string, Mark[]>();
    for (const { name, questions } of sets) {
      const marks: Mark[] = [];
      for (const question of questions) {
        marks.push(await mark(server, question, { ...given, ...withAlso && { also: question.also } }));
      }
      groups.set(name, marks);
    }
    const all = [...groups.values()].flat();
    if (sets.length > 1) groups.set("all", all);
    for (const [kind, marks] of Map.groupBy(all, ({ question }) => question.kind)) {
      if (kind) groups.set(`  ${kind}`, marks);
    }
    if (values.misses) printMisses(all);
    console.table(Object.fromEntries([...groups].map(([name, marks]) => [name, figures(marks)])));
  }
  await server.stop();
});
