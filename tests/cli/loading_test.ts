import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { ROOT } from "../support/process.ts";

/** The npm packages that importing a module loads, leaving out what it imports only on demand. */
function packagesOf(file) {
  const graph = JSON.parse(execFileSync(Deno.execPath(), ["info", "--json", file], { cwd: ROOT, encoding: "utf8" }));
  const reached = new Set(graph.roots);
  for (const specifier of reached) {
    const { dependencies = [] } = graph.modules.find((module) => module.specifier === specifier) ?? {};
    for (const { code, isDynamic } of dependencies) if (code && !isDynamic) reached.add(code.specifier);
  }
  return [...reached].filter((specifier) => specifier.startsWith("npm:")).join(" ");
}

Deno.test("the server and the hook load no library of the terminal, and the hook no MCP", () => {
  assert.match(packagesOf("src/cli/commands/mod.ts"), /commander.*get-east-asian-width/);
  assert.doesNotMatch(packagesOf("src/cli/commands/mod.ts"), /markdown-it/);
  assert.doesNotMatch(packagesOf("src/cli/commands/serve.ts"), /commander|east-asian|markdown-it/);
  for (const file of ["src/cli/run.ts", "src/cli/commands/hook.ts"]) {
    assert.doesNotMatch(packagesOf(file), /commander|east-asian|markdown-it|modelcontextprotocol|zod/);
  }
});
