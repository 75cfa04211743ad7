import { messageOf, VERSION } from "../base/mod.ts";
import { readSettings } from "../config.ts";
import type { History } from "../history.ts";
import { type Context, EXIT } from "./context.ts";
import type { Host } from "./host.ts";
import { Streams } from "./streams.ts";

/** Runs the program, and returns its exit code once all output is written. */
export async function run(host: Host): Promise<number> {
  const streams = new Streams(host);
  if (host.args.length === 1 && host.args[0] === "--version") {
    streams.out(`${VERSION}\n`);
    return await streams.flush() ? EXIT.success : EXIT.trouble;
  }
  // Most of the program, which `--version` does without.
  const library = await import("../history.ts");
  let history: History | undefined;
  // Opened on first use, so that --help works whatever the environment is.
  const context: Context = {
    host,
    streams,
    get history(): History {
      return history ??= openHistory(library.History, host, streams);
    },
  };
  let code: number;
  try {
    code = await dispatch(context);
  } catch (error) {
    streams.warn(messageOf(error));
    code = EXIT.trouble;
  }
  history?.close();
  if (!await streams.flush()) code = EXIT.trouble;
  // Claude Code shows a hook's failure to the user, or hands it to the model.
  return host.args[0] === "hook" ? EXIT.success : code;
}

function openHistory(Library: typeof History, host: Host, streams: Streams): History {
  const settings = readSettings(host.env, host.platform);
  for (const warning of settings.warnings) streams.warn(warning);
  const { threads, granted } = host;
  const history = new Library(settings, { threads, granted, warn: (message) => streams.warn(message) }, host.cwd);
  host.onSignal(() => history.close());
  return history;
}

/** Claude Code waits for the server and the hook, so each loads only its own code. */
async function dispatch(context: Context): Promise<number> {
  const { args } = context.host;
  const only = args.length === 1 ? args[0] : undefined;
  if (only === "hook") return (await import("./commands/hook.ts")).hook(context);
  if (only === "serve" || (args.length === 0 && !context.host.stdin.isTTY)) {
    return (await import("./commands/serve.ts")).serve(context);
  }
  return (await import("./commands/mod.ts")).runProgram(context);
}
