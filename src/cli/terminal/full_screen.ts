import readline from "node:readline";
import type { Context } from "../context.ts";
import { type Key, keyOf, LineEditor } from "./keys.ts";
import { type Screen, screenOf } from "./screen.ts";

/** The alternate screen, which leaves the scrollback as it was, and marks around pasted text. */
const ENTER_SCREEN = "\x1b[?1049h\x1b[?2004h";
const HIDE_CURSOR = "\x1b[?25l", SHOW_CURSOR = "\x1b[?25h";
const LEAVE_SCREEN = `\x1b[?2004l${SHOW_CURSOR}\x1b[?1049l`;
const PASTE_MARK = /^.\[20([01])(~?)$/;

export interface Frame {
  lines: string[];
  /** From 0. Without it, the cursor is hidden. */
  cursor?: { row: number; column: number };
}

/** The whole terminal, lent to `pick` or the reader: it draws frames and hands out keys. */
export class FullScreen {
  #keys: Key[] = [];
  #wake = (): void => {};
  #picture: ((screen: Screen) => Frame) | undefined;
  #isOpen = true;
  #isPasting = false;
  #isMarkOpen = false;

  private constructor(private readonly context: Context, private readonly stream: "stdout" | "stderr") {}

  /** Gives the terminal back however `use` ends. Ctrl-C and the end of input end it at once, with undefined. */
  static async lend<T>(
    context: Context,
    stream: "stdout" | "stderr",
    use: (terminal: FullScreen) => Promise<T>,
  ): Promise<T | undefined> {
    const { host, host: { stdin } } = context;
    const terminal = new FullScreen(context, stream);
    context.streams.showsStatus = false;
    host.onSignal(() => terminal.#close());
    host[stream].on("resize", () => terminal.#draw());
    // This line editor only lends its short wait for the rest of an escape sequence.
    readline.emitKeypressEvents(stdin, new LineEditor().editor);
    stdin.setRawMode?.(true);
    terminal.#write(ENTER_SCREEN);
    try {
      return await new Promise<T | undefined>((resolve, reject) => {
        stdin.on("end", () => resolve(undefined)).on("error", reject).on("keypress", (_, key: readline.Key) => {
          if (key.ctrl && key.name === "c") resolve(undefined);
          else terminal.#take(key);
        }).resume();
        use(terminal).then(resolve, reject);
      });
    } finally {
      terminal.#close();
    }
  }

  /** The last column stays empty: terminals differ in what erasing does after a full row. */
  get screen(): Screen {
    const screen = screenOf(this.context, this.context.host[this.stream]);
    return { ...screen, columns: screen.columns - 1 };
  }

  /** Draws the picture unless keys are waiting, and again whenever the terminal's size changes. */
  show(picture: (screen: Screen) => Frame): void {
    this.#picture = picture;
    if (this.#keys.length === 0) this.#draw();
  }

  /** Whether a key is waiting, or comes within `patienceMs`. */
  async hasKey(patienceMs?: number): Promise<boolean> {
    if (this.#keys.length > 0) return true;
    const timer = patienceMs === undefined ? undefined : setTimeout(() => this.#wake(), patienceMs);
    await new Promise<void>((resolve) => this.#wake = resolve);
    clearTimeout(timer);
    return this.#keys.length > 0;
  }

  async nextKey(): Promise<Key> {
    await this.hasKey();
    return this.#keys.shift()!;
  }

  #take(raw: readline.Key): void {
    // Deno's readline ends a paste mark one character early, and takes its "~" for a key.
    const isRestOfMark = this.#isMarkOpen;
    const mark = PASTE_MARK.exec(raw.sequence ?? "");
    this.#isMarkOpen = mark?.[2] === "";
    if (mark) this.#isPasting = mark[1] === "0";
    if (mark || isRestOfMark || !this.#isOpen) return;
    this.#keys.push(keyOf(raw, this.#isPasting));
    this.#wake();
  }

  #draw(): void {
    if (!this.#isOpen || !this.#picture) return;
    const { screen } = this;
    const { lines, cursor } = this.#picture(screen);
    const ending = cursor ? `\x1b[${cursor.row + 1};${cursor.column + 1}H${SHOW_CURSOR}` : "";
    this.#write(`${HIDE_CURSOR}\x1b[H${lines.slice(0, screen.rows).join("\x1b[K\r\n")}\x1b[J${ending}`);
  }

  #write(text: string): void {
    this.context.streams[this.stream === "stdout" ? "out" : "err"](text);
  }

  #close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.context.host.stdin.pause().setRawMode?.(false);
    this.#write(LEAVE_SCREEN);
  }
}
