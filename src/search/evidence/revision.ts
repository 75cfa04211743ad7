import { type Change, changesOf } from "../../conversation/mod.ts";
import { KEYS, passagesWith, type Place } from "../../snapshot/mod.ts";
import type { Ranking } from "../rank/mod.ts";

const MAX_READ = 6;
/** Shorter lines, such as a closing brace, are in every edit. */
const MIN_LINE_LENGTH = 6;

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim()).filter((line) => line.length >= MIN_LINE_LENGTH);
}

/** Whether `later` takes out most of the lines that `earlier` put in. */
function revises(later: Change, earlier: Change): boolean {
  if (later.path !== earlier.path) return false;
  if (later.isWholeFile && earlier.isWholeFile) return true;
  const written = linesOf(earlier.added);
  const gone = written.filter((line) => later.isWholeFile ? !later.added.includes(line) : later.removed.includes(line));
  return gone.length > 0 && 2 * gone.length >= written.length;
}

/** If the message is an edit that later ones in its transcript rewrote: the position of its last version. */
export function lastVersionOf({ corpus, reader }: Ranking, { transcript, position }: Place): number | undefined {
  let changes = changesOf(reader.record(transcript).at(position));
  if (changes.length === 0) return undefined;
  const later = passagesWith(corpus, KEYS.edited(changes[0].path)).map((passage) => corpus.placeOf(passage))
    .filter((place) => place.transcript === transcript && place.position > position).map((place) => place.position);
  let last: number | undefined;
  for (const at of later.sort((a, b) => a - b).slice(0, MAX_READ)) {
    const edit = reader.record(transcript).at(at);
    const next = changesOf(edit);
    if (!edit.rewound && next.some((change) => changes.some((earlier) => revises(change, earlier)))) {
      [last, changes] = [at, next];
    }
  }
  return last;
}
