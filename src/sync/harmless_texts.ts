import { hashText } from "../base/mod.ts";
import { find } from "../redactor/mod.ts";

const SLOTS = 4096;
const MAX_CHARACTERS = 8_000_000;
/** No rule looks further than this from a secret. */
const REACH = 2048;

/** Remembers recent texts without a secret, since a transcript repeats its outputs, and a whole file with each edit. */
export class HarmlessTexts {
  #texts: string[] = new Array(SLOTS).fill("");
  #characters = 0;

  /** Of a long text of `file`, only what differs from the last one is looked at. */
  has(text: string, file?: string): boolean {
    const known = this.#texts[slotOf(text, file)];
    if (known === text) return true;
    if (file === undefined || Math.min(known.length, text.length) < 4 * REACH) return false;
    let [start, end] = [0, 0];
    const shared = Math.min(known.length, text.length) - REACH;
    while (start < shared && text.slice(start, start + REACH) === known.slice(start, start + REACH)) start += REACH;
    const blockBefore = (whole: string): string => whole.slice(whole.length - end - REACH, whole.length - end);
    while (start + end < shared && blockBefore(text) === blockBefore(known)) end += REACH;
    const changed = text.slice(Math.max(0, start - REACH), text.length - end + REACH);
    if (changed.length > text.length * 0.9 || find(changed).secrets.length > 0) return false;
    this.add(text, file);
    return true;
  }

  add(text: string, file?: string): void {
    const slot = slotOf(text, file);
    if ((this.#characters += text.length - this.#texts[slot].length) > MAX_CHARACTERS) {
      this.#texts.fill("");
      this.#characters = text.length;
    }
    this.#texts[slot] = text;
  }
}

/** The long texts of one file share a slot. Any other goes by its length and a few of its characters. */
function slotOf(text: string, file: string | undefined): number {
  if (file !== undefined && text.length >= 4 * REACH) return (hashText(file) >>> 0) % SLOTS;
  let hash = text.length;
  for (let at = text.length - 2; at > 0; at -= 1 + (text.length >> 3)) hash = hash * 31 + text.charCodeAt(at) | 0;
  return (hash >>> 0) % SLOTS;
}
