import type { Hit } from "../../search/mod.ts";
import type { NamedAnswer, OpenSession } from "../../sessions/mod.ts";
import { readSession } from "../reader/mod.ts";
import { type FullScreen, LineEditor, matchesOf } from "../terminal/mod.ts";
import { canResume, frameOf, type PickerState } from "./frame.ts";

/** Keys that come closer together than this share one search. */
const TYPING_PAUSE_MS = 40;
const MOVES: Record<string, number> = { up: -1, down: 1, "ctrl-p": -1, "ctrl-n": 1, pageup: -5, pagedown: 5 };

export interface PickerOptions {
  query: string;
  /** Whether the search starts out narrowed to one project. */
  isInProject: boolean;
  /** The answer to those two. */
  answer: NamedAnswer;
  search(query: string, isInProject: boolean): Promise<NamedAnswer>;
  open(hit: Hit): Promise<OpenSession>;
}

/** Lets the user search and read. Gives the chosen hit, or undefined if they leave. */
export async function pickHit(terminal: FullScreen, options: PickerOptions): Promise<Hit | undefined> {
  const { query, isInProject, answer } = options;
  const state: PickerState = { editor: new LineEditor(query), isInProject, answer, selected: 0 };
  let answered: string | undefined = query;

  async function catchUp(): Promise<void> {
    if (state.editor.text === answered) return;
    answered = state.editor.text;
    Object.assign(state, { answer: await options.search(answered, state.isInProject), selected: 0 });
  }

  while (true) {
    terminal.show((screen) => frameOf(state, screen));
    if (state.editor.text !== answered && !await terminal.hasKey(TYPING_PAUSE_MS)) {
      await catchUp();
      continue;
    }
    const key = await terminal.nextKey();
    if (key.name === "escape" || (key.name === "ctrl-d" && !state.editor.text)) return undefined;
    if (key.name === "ctrl-t") {
      state.isInProject = !state.isInProject;
      answered = undefined;
      continue;
    }
    if (key.name !== "enter" && key.name !== "tab" && !(key.name in MOVES)) {
      state.editor.press(key);
      continue;
    }
    // These keys choose among the hits of all that was typed before them.
    await catchUp();
    const hits = state.answer.value;
    state.selected = Math.max(Math.min(state.selected + (MOVES[key.name] ?? 0), hits.length - 1), 0);
    const hit = hits.at(state.selected);
    if (key.name === "enter" && canResume(hit)) return hit;
    if (hit && !(key.name in MOVES)) {
      const words = matchesOf(hit.snippet, state.answer).map(({ start, end }) => hit.snippet.slice(start, end));
      await readSession(terminal, await options.open(hit), { words: [...new Set(words)] });
    }
  }
}
