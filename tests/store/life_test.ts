import assert from "node:assert/strict";
import { actionFor, LIFE } from "../../src/store/life.ts";

const STATUSES = ["live", "partial", "rowless", "blank", "excluded", "archived", "missing", "cut", "newer"];
const TERMS = ["on", "all", "off"].flatMap((mode) =>
  [true, false].flatMap((isOld) => [true, false].map((isPinned) => ({ mode, isOld, isPinned })))
);
const CELLS = Object.keys(LIFE).flatMap((observation) =>
  STATUSES.flatMap((status) =>
    TERMS.map((terms) => ({ status, observation, ...terms, action: actionFor(status, observation, terms) }))
  )
);

function assertNone(isWrong) {
  assert.deepEqual(CELLS.filter(isWrong), []);
}

Deno.test("the table names no status that these tests leave out", () => {
  assert.deepEqual(new Set(Object.values(LIFE).flatMap(Object.keys)), new Set(STATUSES));
});

Deno.test("only forget, archive off and the end of the 30 days erase the only copy", () => {
  const hasOtherCopy = ({ observation, status }) =>
    observation === "copied" || (observation === "removed" && ["live", "partial"].includes(status));
  const isMeant = ({ observation, status, mode }) =>
    observation === "forgotten" ||
    (mode === "off" && ["vanished", "cut"].includes(observation)) ||
    (observation === "expired" && ["missing", "cut"].includes(status));
  assertNone((cell) => cell.action === "erase" && !hasOtherCopy(cell) && !isMeant(cell));
});

Deno.test("archive off erases nothing that is or was archived", () => {
  assertNone(({ status, isPinned, observation, action }) =>
    (status === "archived" || (isPinned && !["missing", "cut"].includes(status))) && action === "erase" &&
    !["forgotten", "copied"].includes(observation)
  );
});

Deno.test("forget erases every record", () => {
  assertNone(({ status, observation, action }) =>
    observation === "forgotten" && !["blank", "excluded"].includes(status) && action !== "erase"
  );
});

Deno.test("nothing is decided while a transcript cannot be seen", () => {
  assertNone(({ observation, action }) => ["hidden", "away", "ungranted"].includes(observation) && action !== "keep");
});

Deno.test("messages that leave a transcript go the way of a vanished session", () => {
  assertNone((cell) =>
    cell.observation === "cut" && cell.action.replace("Cut", "") !== actionFor(cell.status, "vanished", cell)
  );
});

Deno.test("removing a source archives text that was once archived, whether or not the source can be seen", () => {
  assertNone(({ status, observation, isPinned, action }) =>
    observation.startsWith("removed") && isPinned && ["live", "partial", "rowless"].includes(status) &&
    action !== "archive"
  );
});

Deno.test("removing a source erases a record that was read in part, like a whole one", () => {
  assert.equal(actionFor("partial", "removed"), "erase");
});
