// What differs between platforms, tested on any of them by passing the platform in.
import assert from "node:assert/strict";
import { UserError } from "../../src/base/errors.ts";
import { forPipe, inFolder, quote } from "../../src/base/shell.ts";
import { readSettings } from "../../src/config.ts";
import { grantsFor } from "../../src/runtime/grants.ts";
import { resumeInClaude } from "../../src/scanner/claude/adapter.ts";
import { ownRoot } from "../../src/scanner/adapters.ts";

const settings = (platform, env) => readSettings((name) => env[name], platform);
const grants = (settings, realPath) =>
  grantsFor(settings, [ownRoot(settings.configDir)], { realPath, foldersIn: () => [] });
const windows = (env = {}) => settings("win32", { USERPROFILE: "C:\\Users\\Ada", ...env });
const mac = (env = {}) => settings("darwin", { HOME: "/Users/ada", ...env });

Deno.test("on Windows the home is USERPROFILE, and HOME only without it", () => {
  const { configDir, dataDir } = windows({ HOME: "D:\\home" });
  assert.deepEqual([configDir, dataDir], ["C:\\Users\\Ada\\.claude", "C:\\Users\\Ada\\.claude-remind"]);
  assert.equal(settings("win32", { HOME: "D:\\home" }).configDir, "D:\\home\\.claude");
  assert.throws(() => settings("win32", { HOME: "/c/Users/Ada" }), UserError);
});

Deno.test("elsewhere the home is HOME alone", () => {
  assert.equal(mac({ USERPROFILE: "/other" }).configDir, "/Users/ada/.claude");
  assert.throws(() => settings("linux", { USERPROFILE: "/other" }), UserError);
});

Deno.test("a Windows folder needs a drive or a share, with either slash", () => {
  const dataDir = (given) => windows({ CLAUDE_REMIND_DIR: given }).dataDir;
  assert.equal(dataDir("d:/data/remind/"), "d:\\data\\remind");
  assert.equal(dataDir("D:\\"), "D:\\");
  assert.equal(dataDir("\\\\server\\share\\remind"), "\\\\server\\share\\remind");
  for (const given of ["\\data", "D:data", "data", "~\\data"]) {
    assert.equal(dataDir(given), "C:\\Users\\Ada\\.claude-remind");
    assert.match(windows({ CLAUDE_REMIND_DIR: given }).warnings.join(), /not an absolute path/);
  }
});

Deno.test("a drive letter is not absolute on macOS", () => {
  assert.equal(mac({ CLAUDE_CONFIG_DIR: "C:\\claude" }).configDir, "/Users/ada/.claude");
});

Deno.test("a Windows profile is the same in any case and with either slash", () => {
  const profile = (given) => windows({ CLAUDE_CONFIG_DIR: given }).profile;
  assert.equal(profile("c:/users/ada/.CLAUDE/"), "default");
  assert.equal(profile("D:\\Work"), profile("d:/work"));
  assert.notEqual(profile("D:\\Work"), profile("E:\\Work"));
});

Deno.test("the sandbox is granted each folder under its given name and its real one", () => {
  const { read, write } = grants(mac(), (folder) => folder.replace("/Users", "/Volumes/Home"));
  assert.deepEqual(write, ["/Users/ada/.claude-remind", "/Volumes/Home/ada/.claude-remind"]);
  assert.ok(read.includes("/Users/ada/.claude/projects") && read.includes("/Volumes/Home/ada/.claude/projects"));
});

Deno.test("a data folder that overlaps the history is never granted", () => {
  const grant = (given) => grants(windows({ CLAUDE_REMIND_DIR: given }), (folder) => folder).write;
  for (const given of ["C:\\", "c:\\users\\ADA", "C:\\Users\\Ada\\.claude", "C:\\Users\\Ada\\.claude\\projects\\x"]) {
    assert.deepEqual(grant(given), []);
  }
  for (const given of ["D:\\Users\\Ada", "C:\\Users\\Ada\\.claude2", "C:\\Users\\Ada\\.claude\\remind"]) {
    assert.deepEqual(grant(given), [given]);
  }
  assert.deepEqual(grants(mac(), (folder) => folder.replace("-remind", "")).write, []);
});

Deno.test("the sandbox says that it cannot use a network path", () => {
  const { warnings } = grants(
    windows({ CLAUDE_CONFIG_DIR: "\\\\wsl$\\Debian\\home\\ada\\.claude" }),
    (folder) => folder,
  );
  assert.match(warnings.join(), /cannot use the network path .*wsl.*Node build/);
  assert.deepEqual(grants(windows(), (folder) => folder).warnings, []);
});

Deno.test("PowerShell words are quoted so that nothing in them expands", () => {
  assert.equal(quote("5e551011-0000", "powershell"), "5e551011-0000");
  assert.equal(quote("C:\\$env:X `n", "powershell"), "'C:\\$env:X `n'");
  assert.equal(quote("it's Ada\u2019s", "powershell"), "'it''s Ada\u2019\u2019s'");
  assert.equal(
    inFolder("C:\\a [b]", resumeInClaude("abc", "powershell"), "powershell"),
    "Set-Location -LiteralPath 'C:\\a [b]'; if ($?) { claude --resume abc }",
  );
});

Deno.test("a POSIX shell gives back each quoted word as it was", { ignore: Deno.build.os === "windows" }, () => {
  for (const word of ["plain", "", "it's", "a  b", "$HOME `pwd` \\", "*", "~", "two\nlines", '"']) {
    const { stdout } = new Deno.Command("sh", { args: ["-c", `printf '[%s]' ${quote(word, "posix")}`] }).outputSync();
    assert.equal(new TextDecoder().decode(stdout), `[${word}]`);
  }
});

Deno.test("a folder or an id that starts with a dash is not taken for an option", () => {
  assert.equal(inFolder("-P", resumeInClaude("-x", "posix"), "posix"), "cd './-P' && claude --resume='-x'");
});

Deno.test("on Windows, commands are printed for PowerShell unless Git Bash started the program", () => {
  const shells = [windows(), windows({ MSYSTEM: "MINGW64" }), mac()].map(({ shell }) => shell);
  assert.deepEqual(shells, ["powershell", "posix", "posix"]);
});

Deno.test("a line that is piped into PowerShell is in ASCII, which every code page reads alike", () => {
  assert.equal(
    forPipe("cd 'C:\\né😀'", "powershell"),
    "Invoke-Expression ([regex]::Unescape('cd ''C:\\u005cn\\u00e9\\ud83d\\ude00'''))",
  );
  assert.deepEqual([forPipe("cd 'C:\\a'", "powershell"), forPipe("cd 'é'", "posix")], ["cd 'C:\\a'", "cd 'é'"]);
});
