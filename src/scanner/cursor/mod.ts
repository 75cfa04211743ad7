/** Cursor: its editor and its CLI. */

import path from "node:path";
import { namesIn, quote } from "../../base/mod.ts";
import { findHiddenFolder, readRows, Transcriber } from "../common/mod.ts";
import type { Adapter, TranscriptPlace } from "../adapter.ts";
import { scanPlainText } from "./plain_text.ts";
import { sayRow } from "./rows.ts";

const TRANSCRIPTS = "agent-transcripts";
const TRANSCRIPT = /^(.+)\.(?:jsonl|txt)$/;

export const CURSOR: Adapter = {
  agent: "cursor",
  title: "Cursor",
  version: 3,
  environment: ["CURSOR_DATA_DIR"],
  usualFolder: ({ env, home }) => env("CURSOR_DATA_DIR") || path.join(home, ".cursor"),

  historyFolders: [`projects/*/${TRANSCRIPTS}`],
  otherFiles: [],
  credentials: ["mcp.json", "projects/*/mcp-auth.json"],
  enters: (trail) =>
    trail.length === 2 || (trail[2] === TRANSCRIPTS && (trail.length <= 4 || trail.at(-1) === "subagents")),
  identify([, project, transcripts, ...rest]) {
    const stem = transcripts === TRANSCRIPTS ? TRANSCRIPT.exec(rest.at(-1) ?? "")?.[1] : undefined;
    if (!stem) return undefined;
    const sessionId = rest.length > 1 ? rest[0] : stem;
    return { sessionId, isSubagent: rest.includes("subagents"), identity: [project, sessionId, stem].join("/") };
  },

  read(reading) {
    const { place, file } = reading;
    const out = new Transcriber(reading);
    const [, project] = path.relative(place.root.folder, place.path).split(path.sep);
    // Without the session's id in them, the rows that a copied chat opens with get the ids of their originals.
    if (!out.cursor.lastId) out.anchor(project);
    const isProject = (folder: string): boolean => lossyForm(folder) === lossyForm(project);
    const neighbours = (): string[] => transcriptsIn(path.join(place.root.folder, "projects", project, TRANSCRIPTS));
    out.locate(out.cursor.cwd ?? findHiddenFolder(file, reading.position.offset, neighbours, isProject));
    return (isPlainText(place) ? scanPlainText : readRows)(reading, (row) => sayRow(out, row));
  },
  isReadWhole: isPlainText,

  resume: ({ sessionId, shell }) => ({
    command: `cursor-agent --resume ${quote(sessionId, shell)}`,
    needsFolder: true,
    caveat: "This works for a chat begun in Cursor's CLI. Open one begun in the editor from the editor's history.",
  }),
};

function isPlainText(place: TranscriptPlace): boolean {
  return place.path.endsWith(".txt");
}

/** `/Users/dev/my_app` and `Users-dev-my-app` have the same. */
function lossyForm(folder: string): string {
  return folder.replace(/[^a-z\d]+/gi, "-").replace(/^-|-$/g, "").toLowerCase();
}

function transcriptsIn(folder: string): string[] {
  return namesIn(folder).map((name) => path.join(folder, name, TRANSCRIPT.test(name) ? "" : `${name}.jsonl`));
}
