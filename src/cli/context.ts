import type { History } from "../history.ts";
import type { Host } from "./host.ts";
import type { Streams } from "./streams.ts";
import type { Screen } from "./terminal/mod.ts";

export const EXIT = { success: 0, nothing: 1, trouble: 2 };

/** What every command works with. */
export interface Context {
  host: Host;
  streams: Streams;
  readonly history: History;
}

/** What a command has to tell. The runner prints it, and gives the exit code. */
export interface Report {
  /** What `--json` prints. */
  value?: unknown;
  /** What is printed without `--json`. The lines must be printable. */
  lines?(screen: Screen): string[];
  /** A file's text, in place of lines. A pipe gets it byte for byte. */
  exactText?: string;
  /** For stderr. */
  notes?: string[];
  /** The notes say that what is printed may be beside the point, and so come first. */
  isMiss?: boolean;
  /** Nothing was found or chosen. */
  isEmpty?: boolean;
}
