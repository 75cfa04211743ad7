import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Fixture } from "../support/fixture.ts";
import { fakeToken, prompt, ran, reply } from "../support/rows.ts";

const OUTPUT = "ok  bakery/cart\n".repeat(2_000) + "--- FAIL: TestCrumpet";

function previewOf(file) {
  return ran(
    "go test",
    `<persisted-output>\nOutput too large (37KB). Full output saved to: ${file}\n\nPreview:\nok\n</persisted-output>`,
  );
}

function save(file, text = OUTPUT) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

const savedBeside = ({ id, file }, name = "b7.txt") => path.join(path.dirname(file), id, "tool-results", name);

Deno.test("saved output is read from the session's own folder, wherever its row says it is", async () => {
  const layouts = [
    (f, rows) => f.write(rows),
    (f, rows, main = f.write([prompt("go")])) => (f.writeSubagent(main.id, rows), main),
    (f, rows, main = f.write([prompt("go")])) => (f.writeSubagent(main.id, rows, { name: "agent-1.jsonl" }), main),
  ];
  for (const write of layouts) {
    using f = new Fixture();
    const session = write(f, previewOf("C:\\moved\\tool-results\\b7.txt"));
    save(savedBeside(session), `${OUTPUT} ${fakeToken()}`);
    const [hit] = await f.hits("crumpet");
    assert.deepEqual([hit.sessionId, hit.hasError], [session.id, true]);
    assert.ok(!f.storedText().includes(fakeToken().toLowerCase()));
  }
});

Deno.test("no other file is read for a preview", { ignore: Deno.build.os === "windows" }, async () => {
  using f = new Fixture();
  const outside = path.join(f.home, "elsewhere/tool-results/b7.txt");
  save(outside);
  const { id } = f.write([...previewOf(outside), ...previewOf("/x/../../../../elsewhere/tool-results/b7.txt")]);
  for (const levels of ["", "..", "../.."]) {
    const link = path.join(savedBeside(f.write(previewOf(outside))), levels);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(path.join(outside, levels), link);
  }
  assert.deepEqual(await f.found("crumpet"), []);
  assert.match((await f.contents(id))[1], /Output too large/);
});

Deno.test("output that is saved after its row was read is read when the transcript next grows", async () => {
  using f = new Fixture();
  const session = f.write(previewOf("/x/b7.txt"));
  assert.deepEqual(await f.found("crumpet"), []);
  save(savedBeside(session));
  session.append(reply("It failed."));
  assert.deepEqual(await f.found("crumpet"), [session.id]);
});

Deno.test("of a huge output only the ends are read, and saved blocks give their text", async () => {
  using f = new Fixture();
  const session = f.write([...previewOf("/x/b7.txt"), ...previewOf("/x/b8.json")]);
  const bulk = "ok  bakery/cart\n".repeat(70_000);
  save(savedBeside(session), `opening\n${bulk}panic: in between\n${bulk}closing`);
  save(savedBeside(session, "b8.json"), JSON.stringify([{ type: "text", text: "one\ntwo" }]));
  const [, huge, , blocks] = await f.contents(session.id);
  assert.match(huge, /^opening\n[^]*characters cut[^]*closing$/);
  assert.deepEqual([huge.includes("in between"), blocks], [false, "one\ntwo"]);
});

Deno.test("a saved output that was stored outlives its file, wherever its transcript goes", async () => {
  using f = new Fixture();
  const session = f.write(previewOf("/x/tool-results/b7.txt"));
  save(savedBeside(session));
  await f.history.refresh();
  fs.rmSync(savedBeside(session));
  const [renamed, copied] = ["renamed", "copied"].map((folder) => path.join(f.projects, folder, `${session.id}.jsonl`));
  const events = [
    () => f.history.refresh({ rebuild: true }),
    () => (save(renamed), fs.renameSync(session.file, renamed)),
    () => (save(copied, fs.readFileSync(renamed)), fs.rmSync(renamed)),
    () => f.history.refresh({ rebuild: true }),
  ];
  for (const event of events) {
    await event();
    assert.deepEqual([await f.found("crumpet"), (await f.history.status()).value.messages], [[session.id], 2]);
  }
});
