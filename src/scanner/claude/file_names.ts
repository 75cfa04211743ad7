import type { Ownership } from "../adapter.ts";

export const EXTENSION = ".jsonl";
/**
 * The id in the name of a transcript that Claude Code set aside (`<id>.orphaned-…`, `<id>.superseded-…`), or of a copy that a sync tool left
 * beside one (`<id>.sync-conflict-…`, `<id> (… conflicted copy …)`, `<id> (1)`, `<id> 2`, `<id>-HOST`).
 */
const ID_OF_COPY = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?=\W)|^.+?(?=\.orphaned-|\.superseded-|\.sync-conflict-)/;
/** What sync tools and macOS write on the way to a file, or about one. */
const TEMPORARY = /^(?:\.|~syncthing~)/;

export function identifyTranscript(trail: string[]): Ownership | undefined {
  const name = trail.at(-1)!.replace(/\.jsonl(\.superseded-[\w:.-]+)$/, "$1.jsonl");
  if (!name.endsWith(EXTENSION) || TEMPORARY.test(name)) return undefined;
  const side = trail.indexOf("subagents", 3);
  // In the old layout, only a subagent's rows name its parent.
  if (side < 0 && name.startsWith("agent-")) return { sessionId: null, isSubagent: true };
  const stem = side < 0 ? name.slice(0, -EXTENSION.length) : trail[side - 1];
  // A restored copy lies outside `projects`, and is named by its session's id, whatever that looks like.
  const id = trail[0] === "projects" ? ID_OF_COPY.exec(stem)?.[0] : undefined;
  return { sessionId: id ?? stem, isSubagent: side > 0, copyName: id && stem };
}
