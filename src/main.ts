// The Deno entry. It starts the program in a worker that has few permissions, and gives up its own.
import { tolerating } from "./base/mod.ts";
import type { FromSandbox, ToSandbox } from "./runtime/mod.ts";
import { accessFor, grantedVariables, siblingModule, signalsOf, watchProjects } from "./runtime/mod.ts";

/** How long a sandbox that is busy or blocked gets to clean up after a signal. */
const GRACE_MS = 1_000;
const TROUBLE = 2;

const platform = Deno.build.os === "windows" ? "win32" : Deno.build.os;
const cwd = tolerating((error) => error instanceof Deno.errors.NotFound, Deno.cwd);
const { read, write, warnings, realPaths, sealed } = accessFor(Deno.args, platform, cwd);
const newProjects = sealed.map(watchProjects);
for (const warning of warnings) console.error("claude-remind: %s", warning);
const start: ToSandbox = { start: { args: Deno.args, platform, cwd, granted: read, realPaths } };
// A thread is loaded with the permissions of the sandbox, which therefore reads the program's own code.
const code = [new URL("./", import.meta.url), new URL("../package.json", import.meta.url)];
const sandbox = new Worker(siblingModule("./runtime/deno/sandbox", import.meta.url), {
  type: "module",
  deno: {
    permissions: {
      read: [...read, ...code],
      write: write.length > 0 && write,
      env: grantedVariables(),
      net: false,
      import: false,
      run: false,
      ffi: false,
      sys: false,
    },
  },
});

sandbox.onmessage = ({ data }: MessageEvent<FromSandbox>): void => {
  if (data !== "loaded") Deno.exit(data.exit);
  for (const name of ["read", "write", "env"] as const) Deno.permissions.revokeSync({ name });
  sandbox.postMessage(start);
  newProjects.forEach(async (folders) => {
    for await (const appeared of folders) sandbox.postMessage({ appeared } satisfies ToSandbox);
  });
};
// Deno has already printed the error.
sandbox.onerror = (): void => Deno.exit(TROUBLE);

for (const [signal, exit] of signalsOf(platform)) {
  Deno.addSignalListener(signal, () => {
    sandbox.postMessage({ stop: exit } satisfies ToSandbox);
    setTimeout(() => Deno.exit(exit), GRACE_MS);
  });
}
