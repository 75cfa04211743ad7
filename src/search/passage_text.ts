import { titleOf } from "../conversation/mod.ts";
import { passageEnds, TITLE_TAG } from "../snapshot/mod.ts";
import type { Scope } from "./scope.ts";

/** The text of a passage. With `reach`, that many characters on either side of it in its message come too. */
export function textOfPassage({ corpus, view: { reader } }: Scope, passage: number, reach = 0): string {
  const { transcript, position, piece } = corpus.placeOf(passage);
  if (corpus.columns.tag[passage] === TITLE_TAG) return titleOf(reader.summary(transcript.session)) ?? "";
  if (corpus.describesSession(passage)) return transcript.session.cwd ?? "";
  const { text } = reader.record(transcript).at(position);
  const ends = passageEnds(text);
  return text.slice(Math.max((ends[piece - 1] ?? 0) - reach, 0), ends[piece] + reach);
}
