#!/usr/bin/env node
// deno-lint-ignore-file no-process-global
// No recent syntax: an old Node must get as far as the message.
if (parseInt(process.versions.node, 10) < 20) {
  console.error("claude-remind: Node 20 or later is needed, and this is Node " + process.versions.node);
  process.exitCode = 2;
} else if (typeof require === "function") {
  require("./dist/start.js").start();
} else {
  // A package.json in a folder above has made this file an ES module.
  import("./dist/start.js").then((program) => program.default.start());
}
