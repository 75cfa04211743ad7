// Random things happen to a history, and a plain model says what must then be findable, recoverable or gone.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { disk } from "../../src/base/disk.ts";
import { DAY, filesIn, Fixture } from "../support/fixture.ts";
import { prompt } from "../support/rows.ts";

const ACTIONS = [
  ...[
    "append",
    "append",
    "append",
    "append",
    "move",
    "rename",
    "copy",
    "sweep",
    "delete",
    "return",
    "recover",
    "forget",
  ],
  ...["remake", "olderBackup", "halfWritten", "backupForAWhile", "offElsewhere", "rebuild"],
];

/** One session: each message is one word of its own. */
class Model {
  id = crypto.randomUUID();
  /** The rows of its transcript, as it is or last was. */
  rows = [];
  folders = [];
  /** The words of each record that has no transcript. */
  archived = [];
  missing = [];
  cut = [];
  /** Its transcript took the place of an archived record. */
  isPinned = false;
  forgotten = false;
  everWritten = [];

  get words() {
    return this.rows.map((row) => row.message.content);
  }

  get liveWords() {
    return this.folders.length > 0 ? this.words : [];
  }

  get findable() {
    return this.forgotten ? [] : [...new Set([...this.archived.flat(), ...this.liveWords])].sort();
  }

  /** Its transcript's words go to `list`, unless they were archived before. */
  retire(list) {
    (this.isPinned ? this.archived : list).push(this.words);
    this.isPinned = false;
  }

  /** A session that was archived and then went on is archived again, however young. */
  vanish(list) {
    this.isPinned ||= this.archived.length > 0;
    if (this.words.some((word) => !this.archived.flat().includes(word))) this.retire(list);
    this.isPinned = false;
  }

  /** Copies that the transcript holds are dropped, and what was missing returns with it. */
  settle() {
    if (this.folders.length === 0) return;
    const addsTo = (held) => (copy) => copy.some((word) => !held.includes(word));
    this.isPinned ||= !this.archived.every(addsTo(this.words));
    this.archived = this.archived.filter(addsTo(this.words));
    this.cut = this.cut.filter(addsTo(this.words));
    this.archived.push(...this.missing.splice(0).filter(addsTo([...this.words, ...this.archived.flat()])));
  }
}

/** A refresh that is killed at its write number `killAt`, if it gets that far. */
async function killedRefresh(f, killAt) {
  const real = { ...disk };
  let step = 0;
  for (const method in real) {
    disk[method] = (...args) => {
      if (++step >= killAt) throw Object.assign(new Error("ENOSPC: killed"), { code: "ENOSPC" });
      return real[method](...args);
    };
  }
  try {
    await f.open().refresh();
  } catch (error) {
    if (!error.message.includes("killed")) throw error;
  } finally {
    Object.assign(disk, real);
  }
  if (fs.existsSync(f.layout.lease)) fs.utimesSync(f.layout.lease, 1, 1);
}

async function act(f, session, action, number) {
  const fileIn = (folder) => path.join(f.projects, folder, `${session.id}.jsonl`);
  const line = (row) => JSON.stringify({ cwd: "/work", sessionId: session.id, ...row }) + "\n";
  const write = (folder) => {
    fs.mkdirSync(path.dirname(fileIn(folder)), { recursive: true });
    fs.writeFileSync(fileIn(folder), session.rows.map(line).join(""));
    session.folders.push(folder);
  };
  const removeAll = () => session.folders.splice(0).forEach((folder) => fs.rmSync(fileIn(folder)));
  const rewrite = (rows) => {
    const [folder] = session.folders;
    removeAll();
    session.rows = rows;
    write(folder);
  };
  const makeOld = () => {
    const old = new Date(Date.now() - 40 * DAY);
    for (const folder of session.folders) fs.utimesSync(fileIn(folder), old, old);
    return f.history.refresh();
  };
  const newRow = () => {
    session.everWritten.push(`qx${number}x`);
    return prompt(`qx${number}x`, { timestamp: new Date(number * 1000 + DAY).toISOString() });
  };
  const isLive = session.folders.length > 0, isAlone = session.folders.length === 1;
  if (action === "append") {
    if (!isLive) {
      // A new file under the id holds nothing of the old one.
      session.rows = [];
      write("a");
    }
    session.rows.push(newRow());
    for (const folder of session.folders) fs.appendFileSync(fileIn(folder), line(session.rows.at(-1)));
  } else if (action === "move" && isLive) {
    removeAll();
    write(`moved${number}`);
  } else if (action === "rename" && isAlone) {
    fs.mkdirSync(path.dirname(fileIn(`renamed${number}`)));
    fs.renameSync(fileIn(session.folders[0]), fileIn(session.folders[0] = `renamed${number}`));
  } else if (action === "copy" && isLive) write(`copy${number}`);
  else if (action === "sweep" && isLive) {
    await makeOld();
    session.vanish(session.archived);
    removeAll();
  } else if (action === "backupForAWhile" && isAlone) {
    await makeOld();
    write(`backup${number}`);
    await f.history.refresh();
    fs.rmSync(fileIn(session.folders.shift()));
    await f.history.refresh();
    session.vanish(session.archived);
    removeAll();
  } else if (action === "delete" && isLive) {
    session.vanish(session.missing);
    removeAll();
  } else if (action === "remake" && isAlone) {
    session.retire(session.cut);
    rewrite([newRow()]);
  } else if (["olderBackup", "halfWritten"].includes(action) && isAlone && session.rows.length > 1) {
    const { rows } = session;
    session.retire(session.cut);
    rewrite(rows.slice(0, -1));
    if (action === "olderBackup") return;
    await f.history.refresh();
    rewrite(rows);
  } else if (action === "return" && !isLive && session.rows.length > 0) write("a");
  else if (action === "recover" && session.missing.length + session.cut.length > 0 && !session.forgotten) {
    await f.history.missing({ sessionId: session.id, recover: true });
    session.archived.push(...session.missing.splice(0), ...session.cut.splice(0));
  } else if (action === "forget" && !session.forgotten && session.rows.length > 0) {
    await f.history.forget((await f.history.planForgetting({ session: session.id })).value);
    session.forgotten = true;
  } else if (action === "offElsewhere") {
    await f.open({ CLAUDE_CONFIG_DIR: path.join(f.home, "work"), CLAUDE_REMIND_ARCHIVE: "off" }).refresh();
  } else if (action === "rebuild") await f.history.refresh({ rebuild: true });
}

Deno.test("whatever happens to a history, what must be findable or recoverable is, and nothing else", async () => {
  const step = fc.record({
    action: fc.constantFrom(...ACTIONS),
    slot: fc.nat(1),
    killAt: fc.option(fc.integer({ min: 1, max: 24 }), { freq: 2 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 24 }), async (steps) => {
      using f = new Fixture();
      const sessions = [new Model(), new Model()];
      for (const [number, { action, slot, killAt }] of steps.entries()) {
        await act(f, sessions[slot], action, number);
        sessions[slot].settle();
        if (killAt) await killedRefresh(f, killAt);
        const listed = await f.missing();
        for (const { id, findable, forgotten, folders, archived, missing, cut, everWritten } of sessions) {
          assert.equal(listed.includes(id), missing.length + cut.length > 0 && !forgotten);
          if (findable.length === 0) await assert.rejects(f.contents(id), /No session/);
          else assert.deepEqual((await f.contents(id)).sort(), findable);
          for (const word of findable) assert.equal((await f.found(word))[0], id);
          const records = filesIn(f.layout.profile).filter((file) => file.includes(id) && file.endsWith(".gz"));
          assert.equal(records.length, forgotten ? 0 : folders.length + archived.length + missing.length + cut.length);
          if (forgotten) assert.ok(!everWritten.some((word) => f.storedText().includes(word)));
        }
      }
    }),
    { seed: 11, numRuns: 25 },
  );
});
