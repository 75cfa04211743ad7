import { RecentMap, remembering } from "../../base/mod.ts";
import type { Thread } from "../../conversation/mod.ts";
import type { OpenSession } from "../../sessions/mod.ts";
import { isTalk, itemAt, itemPosition } from "../items.ts";
import type { Screen } from "../terminal/mod.ts";
import { BLANK_ROW, itemRows } from "./item_rows.ts";
import type { Row } from "./paragraph.ts";

/** Rows that stay in sight above a match. */
const ROWS_ABOVE_MATCH = 3;
const ITEMS_KEPT = 2_000;

export type Direction = 1 | -1;

/** A row of the item at a position of the thread. */
interface Spot {
  position: number;
  row: number;
}

/** The part of a conversation that is on the screen. Only the items in sight are laid out, however long it is. */
export class Viewport {
  #top: Spot = { position: 0, row: 0 };
  #match: Spot | undefined;
  #sought: RegExp | undefined;
  #isAllOpen = false;
  /** The calls that were opened one by one. */
  #opened = new Set<number>();
  #rows = new RecentMap<number, Row[]>(ITEMS_KEPT);
  #rowsAt = remembering((position: number): Row[] => this.#layOut(position), this.#rows);
  readonly #thread: Thread;

  /** The session must have a message. `screen` is the room for its text. */
  constructor(private readonly session: OpenSession, private screen: Screen) {
    this.#thread = session.thread;
  }

  /** The rows in sight, the position of the first one's message, and whether the last of all is among them. */
  get sight(): { rows: Row[]; position: number; isAtEnd: boolean } {
    const spots = this.#walk(this.#top, 1, this.screen.rows + 1);
    const rows = spots.slice(0, this.screen.rows).map(({ position, row }) => this.#rowsAt(position)[row]);
    return { rows, position: this.#top.position, isAtEnd: spots.length <= this.screen.rows };
  }

  resize(screen: Screen): void {
    const share = this.#top.row / this.#rowsAt(this.#top.position).length;
    const isRewrapped = screen.columns !== this.screen.columns;
    this.screen = screen;
    if (!isRewrapped) return;
    this.#rows.clear();
    this.#match = undefined;
    this.#top = { ...this.#top, row: Math.floor(share * this.#rowsAt(this.#top.position).length) };
  }

  /** Going down stops once the end is in sight. */
  scroll(by: number): void {
    const ahead = by > 0 ? this.screen.rows - 1 : 0;
    const spots = this.#walk(this.#top, by > 0 ? 1 : -1, Math.abs(by) + ahead + 1);
    this.#top = spots[Math.max(spots.length - 1 - ahead, 0)];
  }

  goTo(position: number): void {
    this.#top = { position: itemPosition(this.#thread, position), row: 0 };
  }

  goToEnd(): void {
    this.goTo(this.#thread.length - 1);
    this.#top.row = this.#rowsAt(this.#top.position).length - 1;
    this.scroll(1 - this.screen.rows);
  }

  /** False if there is none that way. */
  goToPrompt(direction: Direction): boolean {
    const { position, row } = this.#top;
    for (const at of this.#positions(direction < 0 && row > 0 ? position : position + direction, direction)) {
      if (this.#thread.at(at).kind !== "prompt") continue;
      this.goTo(at);
      return true;
    }
    return false;
  }

  /** Opens a message, and brings its row with the most matches into sight. */
  reveal(position: number): void {
    this.goTo(position);
    const rows = this.#open(this.#top.position);
    const row = rows.reduce((best, { matches }, index) => matches > rows[best].matches ? index : best, 0);
    this.#match = { ...this.#top, row };
    if (row > this.screen.rows / 2) this.#showMatch(this.#match);
  }

  /** False if no call in sight is folded. */
  openNextCall(): boolean {
    const folded = this.#walk(this.#top, 1, this.screen.rows).find(({ position }) => this.#isFolded(position));
    if (folded) this.#open(folded.position);
    return folded !== undefined;
  }

  /** Folds all calls if any is open, and else opens them all. */
  toggleCalls(): void {
    this.#isAllOpen = !this.#isAllOpen && this.#opened.size === 0;
    this.#opened.clear();
    this.#rows.clear();
    this.#match = undefined;
    if (!isTalk(this.#thread.at(this.#top.position))) this.goTo(this.#top.position);
  }

  highlight(sought: RegExp | undefined): void {
    this.#sought = sought;
    this.#match = undefined;
    this.#rows.clear();
  }

  /**
   * Goes to the next row with a match, from the last one if that is still in sight. Stored text is searched, so only an
   * item that holds a match is laid out, and it is opened. False if there is none that way.
   */
  goToMatch(direction: Direction): boolean {
    const last = this.#walk(this.#top, 1, this.screen.rows)
      .find(({ position, row }) => position === this.#match?.position && row === this.#match.row);
    const from = last ?? { ...this.#top, row: this.#top.row - (direction > 0 ? 1 : 0) };
    for (const position of this.#positions(from.position, direction)) {
      if (!this.#holdsMatch(position)) continue;
      const matching = this.#open(position).flatMap(({ matches }, row) => matches > 0 ? [row] : []);
      // What matched may be a mark of Markdown, which no row shows.
      const rows = (matching.length > 0 ? matching : [0])
        .filter((row) => position !== from.position || (row - from.row) * direction > 0);
      if (rows.length === 0) continue;
      this.#showMatch({ position, row: rows.at(direction > 0 ? 0 : -1)! });
      return true;
    }
    return false;
  }

  #holdsMatch(position: number): boolean {
    const item = itemAt(this.#thread, position);
    const sought = this.#sought;
    return !!item && !!sought && [item.message, ...item.results].some(({ text }) => sought.test(text));
  }

  #showMatch(spot: Spot): void {
    this.#top = this.#match = spot;
    this.scroll(-Math.min(ROWS_ABOVE_MATCH, this.screen.rows - 1));
  }

  #isFolded(position: number): boolean {
    return !isTalk(this.#thread.at(position)) && !this.#isAllOpen && !this.#opened.has(position);
  }

  #open(position: number): Row[] {
    if (this.#isFolded(position)) {
      this.#opened.add(position);
      this.#rows.delete(position);
    }
    return this.#rowsAt(position);
  }

  *#positions(from: number, direction: Direction): Generator<number> {
    for (let position = from; position >= 0 && position < this.#thread.length; position += direction) yield position;
  }

  /** Up to `count` spots in a run, starting with `from`. */
  #walk(from: Spot, direction: Direction, count: number): Spot[] {
    const spots: Spot[] = [];
    for (const position of this.#positions(from.position, direction)) {
      const { length } = this.#rowsAt(position);
      const first = position === from.position ? from.row : direction > 0 ? 0 : length - 1;
      for (let row = first; row >= 0 && row < length; row += direction) {
        if (spots.push({ position, row }) >= count) return spots;
      }
    }
    return spots;
  }

  #layOut(position: number): Row[] {
    const item = itemAt(this.#thread, position);
    if (!item) return [];
    const { screen, session: { folder } } = this;
    const isOpen = !this.#isFolded(position);
    const rows = itemRows(item, { screen, folder, isOpen, sought: this.#sought });
    // An empty row ends a run of folded calls.
    for (const next of isOpen ? [] : this.#positions(position + 1, 1)) {
      if (itemPosition(this.#thread, next) === next) return isTalk(this.#thread.at(next)) ? [...rows, BLANK_ROW] : rows;
    }
    return rows;
  }
}
