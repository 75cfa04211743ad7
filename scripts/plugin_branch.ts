// deno task plugin-branch [repository]: commits dist/plugin to the branch `plugin`, from which Claude Code and npm
// install without a build. It changes no checked-out file, and pushes nothing.
import path from "node:path";
import { VERSION } from "../src/base/version.ts";
import { command, ROOT } from "./command.ts";
import { inScratch } from "./measure/server.ts";

const BRANCH = "refs/heads/plugin";
const repository = path.resolve(Deno.args[0] ?? ROOT);

await inScratch(async (scratch) => {
  const gitDir = (await command("git", ["rev-parse", "--absolute-git-dir"], { cwd: repository })).trim();
  const cwd = path.join(ROOT, "dist", "plugin");
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: cwd, GIT_INDEX_FILE: path.join(scratch, "index") };
  const git = async (...args: string[]): Promise<string> => (await command("git", args, { cwd, env })).trim();

  // Bytecode fits only the Node that made it.
  await git("add", "--force", "--", ".", ":!*.bytecode");
  await git("update-index", "--chmod=+x", "bin/claude-remind", "bin.js");
  const tree = await git("write-tree");
  // Each commit follows the last, so that a client's pull is a fast-forward.
  const known = await git(
    "for-each-ref",
    "--format=%(objectname) %(tree)",
    "--sort=-committerdate",
    BRANCH,
    "refs/remotes/*/plugin",
  );
  const [parent, parentTree] = known.split(/\s/);
  const commit = tree === parentTree
    ? parent
    : await git("commit-tree", tree, ...parent ? ["-p", parent] : [], "-m", `Build ${VERSION}`);
  await git("update-ref", BRANCH, commit);
  console.log(`The branch plugin is at ${commit.slice(0, 7)}. To publish it: git push origin plugin`);
});
