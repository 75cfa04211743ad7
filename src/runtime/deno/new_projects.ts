import path from "node:path";
import type { SealedProjects } from "../grants.ts";

/**
 * The sandbox may not list projects that have credentials in them, so it cannot see a new one appear. This starts to
 * watch while the entry may, and then yields each new project's history folder.
 */
export function watchProjects({ folder, inEach }: SealedProjects): AsyncIterable<string> | string[] {
  try {
    return historiesAmong(Deno.watchFs(folder, { recursive: false }), { folder, inEach });
  } catch {
    // The program reports a folder that is not there. Without a watch, it learns of a project once another has read it.
    return [];
  }
}

async function* historiesAmong(events: Deno.FsWatcher, { folder, inEach }: SealedProjects): AsyncIterable<string> {
  for await (const { kind, paths } of events) {
    const name = path.basename(paths.at(-1) ?? ".");
    const isProject = !name.startsWith(".") && !name.includes(".json");
    if ((kind === "create" || kind === "rename") && isProject) yield path.join(folder, name, inEach);
  }
}
