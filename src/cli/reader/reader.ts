import type { OpenSession } from "../../sessions/mod.ts";
import { printableLine } from "../printable.ts";
import type { Field, Frame, FullScreen, Screen } from "../terminal/mod.ts";
import { clip, fieldLines, LineEditor, padded, widthOf } from "../terminal/mod.ts";
import { Viewport } from "./viewport.ts";

/** Longer lines are hard to follow. */
const MAX_TEXT_COLUMNS = 160;
const KEY_HINTS = "/ search · [ ] prompts · t tools · ? keys · q leave";
const SHORT_KEY_HINTS = "? keys · q leave";
const LEAVING = ["q", "escape"];

/** May give a notice for the status line. `page` is the number of rows to turn a page by. */
type Action = (viewport: Viewport, page: number) => string | void;

const unless = (isDone: boolean, notice: string): string | undefined => isDone ? undefined : notice;

const ACTIONS: { keys: string[]; run: Action }[] = [
  { keys: ["down", "j", "enter", "ctrl-n"], run: (view) => view.scroll(1) },
  { keys: ["up", "k", "ctrl-p"], run: (view) => view.scroll(-1) },
  { keys: [" ", "pagedown", "f", "ctrl-f"], run: (view, page) => view.scroll(page) },
  { keys: ["b", "pageup", "ctrl-b"], run: (view, page) => view.scroll(-page) },
  { keys: ["d", "ctrl-d"], run: (view, page) => view.scroll(Math.ceil(page / 2)) },
  { keys: ["u", "ctrl-u"], run: (view, page) => view.scroll(-Math.ceil(page / 2)) },
  { keys: ["g", "home"], run: (view) => view.goTo(0) },
  { keys: ["G", "end"], run: (view) => view.goToEnd() },
  { keys: ["]", "right"], run: (view) => unless(view.goToPrompt(1), "No later prompt") },
  { keys: ["[", "left"], run: (view) => unless(view.goToPrompt(-1), "No earlier prompt") },
  { keys: ["t"], run: (view) => view.toggleCalls() },
  { keys: ["o"], run: (view) => unless(view.openNextCall(), "No folded call in sight") },
  { keys: ["n"], run: (view) => unless(view.goToMatch(1), "No match below. N looks above, / searches anew") },
  { keys: ["N"], run: (view) => unless(view.goToMatch(-1), "No match above. n looks below, / searches anew") },
];

/** The keys and their effects, as `?` lists them. */
const HELP: Field[] = [
  ["↓ ↑  j k", "A row down or up"],
  ["Space b", "A page down or up, as do PgDn and PgUp"],
  ["d u", "Half a page"],
  ["g G", "The start or the end, as do Home and End"],
  ["] [  → ←", "The next or the previous prompt"],
  ["t", "Open or fold all tool calls"],
  ["o", "Open the first folded call in sight"],
  ["n N", "The next or the previous match"],
  ["/", "Search, also within folded calls"],
  ["q Esc", "Leave the reader"],
];

export interface ReaderOptions {
  /** The position to start at, unless the session has a focus. */
  start?: number;
  /** Words to highlight, and for `n` to go to. */
  words?: string[];
}

/** Lets the user read a session until they leave. It must have at least one message. */
export async function readSession(terminal: FullScreen, session: OpenSession, options: ReaderOptions): Promise<void> {
  const viewport = new Viewport(session, textRoom(terminal.screen));
  const frame = (status: (screen: Screen) => string) => (screen: Screen): Frame => {
    viewport.resize(textRoom(screen));
    const lines = viewport.sight.rows.map(({ line, matches }) => (matches > 0 ? screen.style.match("›") : " ") + line);
    return { lines: withStatus(lines, status(screen), screen) };
  };
  if (options.words?.length) viewport.highlight(new RegExp(options.words.map(wholeWord).join("|"), "iu"));
  if (session.focus === undefined) viewport.goTo(options.start ?? 0);
  else viewport.reveal(session.focus);

  let notice: string | void = undefined;
  while (true) {
    terminal.show(frame((screen) => statusLine(session, viewport, notice, screen)));
    const { name } = await terminal.nextKey();
    if (LEAVING.includes(name)) return;
    notice = ACTIONS.find(({ keys }) => keys.includes(name))?.run(viewport, Math.max(terminal.screen.rows - 2, 1));
    if (name === "?" || name === "h") await showHelp(terminal);
    if (name === "/") {
      const text = await ask(terminal, frame(() => ""));
      if (text !== undefined) notice = searchFor(text, viewport);
    }
  }
}

/** A column is kept for marking matches, and a row for the status. */
function textRoom(screen: Screen): Screen {
  return { ...screen, columns: Math.min(screen.columns - 1, MAX_TEXT_COLUMNS), rows: Math.max(screen.rows - 1, 1) };
}

function withStatus(lines: string[], status: string, { rows }: Screen): string[] {
  return [...Array.from({ length: rows - 1 }, (_, row) => lines[row] ?? ""), status];
}

function statusLine(session: OpenSession, viewport: Viewport, notice: string | void, screen: Screen): string {
  const { columns, style } = screen;
  const { position, isAtEnd } = viewport.sight;
  const place = `${position + 1}/${session.thread.length}${isAtEnd ? " end" : ""}`;
  const name = printableLine(`${session.isSubagent ? "Subagent of: " : ""}${session.name}`);
  const hints = columns - place.length >= KEY_HINTS.length + 15 && !notice ? KEY_HINTS : SHORT_KEY_HINTS;
  const ending = clip(`  ${place}  ${hints} `, columns);
  return style.inverse(padded(` ${notice ?? name}`, columns - widthOf(ending)) + ending);
}

async function showHelp(terminal: FullScreen): Promise<void> {
  terminal.show((screen) => {
    const status = screen.style.inverse(padded(" Any key goes back", screen.columns));
    return { lines: withStatus(fieldLines(HELP, screen), status, screen) };
  });
  await terminal.nextKey();
}

/** Reads a line in the last row. Undefined if the user backs out. */
async function ask(terminal: FullScreen, background: (screen: Screen) => Frame): Promise<string | undefined> {
  const editor = new LineEditor();
  while (true) {
    terminal.show((screen) => {
      const { line, column } = editor.view("/", screen);
      return { lines: background(screen).lines.with(-1, line), cursor: { row: screen.rows - 1, column } };
    });
    const key = await terminal.nextKey();
    if (key.name === "enter") return editor.text.trim();
    if (key.name === "escape" || (key.name === "backspace" && !editor.text)) return undefined;
    editor.press(key);
  }
}

/** An empty text ends the highlighting. "the oven" also finds `the **oven**`, since those marks are not shown. */
function searchFor(text: string, viewport: Viewport): string | undefined {
  viewport.highlight(text ? new RegExp(text.split(/\s+/).map(literal).join("[\\s*`]+"), "iu") : undefined);
  if (!text || viewport.goToMatch(1)) return undefined;
  if (viewport.goToMatch(-1)) return "No match below, so this is the last one above";
  return `No match for ${printableLine(text)}`;
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

function wholeWord(word: string): string {
  return `(?<![a-z](?=[a-z]))${literal(word)}(?!(?<=[a-z])[a-z])`;
}
