// The made-up history that the manual's examples are about.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const SHOP = "/code/shop";

type Row = Record<string, unknown>;

const idOf = (name: string): string =>
  createHash("sha256").update(name).digest("hex").replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");

const user = (content: unknown, more = {}): Row => ({ type: "user", message: { role: "user", content }, ...more });
const assistant = (block: Row, reason: string): Row => ({
  type: "assistant",
  message: { role: "assistant", content: [block], stop_reason: reason },
});
const reply = (text: string): Row => assistant({ type: "text", text }, "end_turn");

let calls = 0;
function call(name: string, input: Row, content: string, toolUseResult?: Row): Row[] {
  const id = `toolu_${++calls}`;
  const result = { type: "tool_result", tool_use_id: id, content, is_error: content.startsWith("Exit code") };
  return [assistant({ type: "tool_use", id, name, input }, "tool_use"), user([result], { toolUseResult })];
}

const run = (command: string, output: string): Row[] => call("Bash", { command }, output);
const commit = (hash: string, subject: string): Row[] =>
  run(`git commit -am "${subject}"`, `[main ${hash}] ${subject}\n 1 file changed`);

function setHost(oldString: string, newString: string): Row[] {
  const [filePath, originalFile] = [`${SHOP}/test/db.ts`, `export const db = connect({\n  ${oldString}\n});\n`];
  const input = { file_path: filePath, old_string: oldString, new_string: newString };
  return call("Edit", input, "The file has been updated.", { filePath, oldString, newString, originalFile });
}

const seeding = (): Row[] => [
  ...run("python seed.py", "Exit code 127\nbash: python: command not found"),
  ...run("python3 seed.py", "Seeded 40 products."),
];

/** By the day in March 2026: a title, and the rows. */
const SESSIONS: [number, string, (Row | Row[])[]][] = [
  [2, "Fix the migration test", [
    user("the database tests fail on my laptop, make them pass"),
    run("npm test", "Exit code 1\nError: connect ECONNREFUSED ::1:5432"),
    setHost('host: "localhost",', 'host: "127.0.0.1",'),
    run("npm test", "12 passed"),
    reply("Fixed the database tests: Node resolves localhost to ::1, and Postgres listens on IPv4 only."),
  ]],
  [9, "Split the mailer", [
    user("move the mailer to its own service"),
    seeding(),
    run("git commit -am wip", "").slice(0, 1),
    user("[Request interrupted by user]"),
    user("never commit as wip, link each commit to its ticket"),
    commit("a41c9e2", "Move the mailer to its own service (SHOP-12)"),
    run("gh pr create --fill", "https://github.com/example/shop/pull/305"),
    reply("The mailer is a service of its own."),
  ]],
  [19, "Use the unix socket", [
    user("drop 127.0.0.1, the database tests should use the unix socket"),
    setHost('host: "127.0.0.1",', 'host: "/run/postgresql",'),
    reply("They now connect through /run/postgresql."),
    user("seed the shop again"),
    seeding(),
    commit("c07b3d1", "Use the unix socket"),
    reply("The shop has 40 products."),
  ]],
  [20, "Round the prices", [
    user(`round all prices to five cents, with DB_PASSWORD=${idOf("password").slice(-12)}`),
    seeding(),
    run("npm run lint", "No problems."),
    run("npm test", "Exit code 1\nFAIL prices: expected 4.95, got 4.9\n1 failed, 12 passed"),
    reply("Rounding works, except for prices that end in 5."),
  ]],
];

/** Times are local, so that every machine prints the same. */
export function writeDemoHistory(configDir: string): void {
  const folder = path.join(configDir, "projects", "-code-shop");
  fs.mkdirSync(folder, { recursive: true });
  for (const [day, aiTitle, rows] of SESSIONS) {
    const sessionId = idOf(aiTitle);
    const lines = [...rows.flat(), { type: "ai-title", aiTitle }].map((row, at) => {
      const timestamp = new Date(2026, 2, day, 10, at).toISOString();
      return JSON.stringify({ uuid: idOf(aiTitle + at), sessionId, cwd: SHOP, gitBranch: "main", timestamp, ...row });
    });
    fs.writeFileSync(path.join(folder, `${sessionId}.jsonl`), lines.join("\n") + "\n");
  }
}
