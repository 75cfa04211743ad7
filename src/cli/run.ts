import { readSettings } from "../config.ts";
import { History } from "../history.ts";
import type { Host } from "../runtime/host.ts";

/** Runs the program, and returns its exit code once all output is written. */
export async function run(host: Host): Promise<number> {
  const warn = (message: string): void => void host.stderr.write(`claude-remind: ${message}\n`);
  const settings = readSettings(host.env, host.platform);
  settings.warnings.forEach(warn);
  const history = new History(settings, host.threads);
  host.onSignal(() => history.close());
  const { serve } = await import("../mcp/server.ts");
  await serve(history, { input: host.stdin, output: host.stdout, warn });
  history.close();
  return 0;
}
