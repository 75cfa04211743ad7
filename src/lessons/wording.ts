import { shorten } from "../base/mod.ts";
import { callLineOf, changesOf, type Message } from "../conversation/mod.ts";
import { oneLine } from "../text/mod.ts";

/** How much of what two calls share is shown before the place where they differ. */
const LEAD_IN = 40;

/** A call in at most `most` characters. A long one is shown from shortly before where it differs from `other`. */
export function callText(call: Message, most: number, other?: Message): string {
  const [text, otherText] = [call, other ?? call].map((one) => oneLine(callLineOf(one)));
  let same = 0;
  while (same < text.length && text[same] === otherText[same]) same++;
  if (text.length <= most || text === otherText || same < 2 * LEAD_IN) return shorten(text, most);
  const [program] = text.split(" ", 1);
  return shorten(`${shorten(program, LEAD_IN)} …${text.slice(same - LEAD_IN).replace(/^[^\s/]*/, "")}`, most);
}

/** An edit in at most `most` characters: `test/db.ts: 127.0.0.1 [replaced:] localhost`. */
export function editText(edit: Message, most: number): string {
  const texts = changesOf(edit).map(({ path, added, removed }) =>
    `${path.split(/[\\/]/).slice(-2).join("/")}: ${added}${removed && ` [replaced:] ${removed}`}`
  );
  return shorten(oneLine(texts.join(" ") || edit.text), most);
}
