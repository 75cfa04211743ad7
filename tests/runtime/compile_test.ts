import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { executableName, TARGETS } from "../../scripts/targets.ts";
import { Fixture } from "../support/fixture.ts";
import { ROOT, runToEnd } from "../support/process.ts";

// With a runtime given, Deno downloads none.
Deno.test(
  "compile fails, and keeps nothing, when it has written plain Deno",
  { ignore: Deno.build.os !== "linux" },
  () => {
    using f = new Fixture();
    const target = Object.keys(TARGETS).find((name) => TARGETS[name] === Deno.build.target);
    const { code, stderr } = runToEnd([Deno.execPath(), "run", "-A", "scripts/compile.ts", `--out=${f.home}`, target], {
      cwd: ROOT,
      env: { ...process.env, DENORT_BIN: Deno.execPath() },
    });
    assert.match(stderr, /was not kept: --help gave/);
    assert.deepEqual([code, fs.existsSync(path.join(f.home, executableName(target)))], [1, false]);
  },
);
