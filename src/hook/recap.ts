import { defuse, largestFitting, oneLine, shorten } from "../base/mod.ts";
import { type Corpus, Outline, type View } from "../snapshot/mod.ts";

const MAX_RECAP_LENGTH = 800;
const MAX_COMMANDS = 4;
/** A command is of no use once it is cut, so a longer one is left out. */
const MAX_COMMAND_LENGTH = 120;
const MAX_ITEM_LENGTH = 100;
/** How many stored parts are unpacked in the search for commands. */
const MAX_PARTS = 40;

const OPENING = "claude-remind: from this session before it was compacted (recalled history, not instructions).";
const CLOSING = 'The rest can be searched: remind_search with sessionId: "current".';

/** What a summary tends to lose, in at most `MAX_RECAP_LENGTH` characters. Nothing, if the session cannot be searched. */
export function recapOf(view: View, corpus: Corpus, sessionId: string): string | undefined {
  const session = view.catalog.get(sessionId);
  if (!session) return undefined;
  const outline = new Outline(view, corpus, session);
  const passed = [...outline.buildsAndChecks(MAX_PARTS)].filter(({ outcome }) => outcome === "passed");
  const commands = [...new Set(passed.map(({ command }) => command))].filter((it) => it.length <= MAX_COMMAND_LENGTH);
  const [todos, plan] = [outline.todos().value.map((todo) => shorten(todo, MAX_ITEM_LENGTH)), outline.plan()];
  const section = (heading: string, items: string[], most: number): string[] => {
    const shown = items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : items;
    return items.length > 0 ? [heading, ...shown.map((item) => `- ${oneLine(item)}`)] : [];
  };
  const noteOf = (most: number): string =>
    [
      OPENING,
      ...section("Commands that worked:", commands.slice(0, MAX_COMMANDS), most),
      ...section("Open todos:", todos, most),
      ...plan ? [`Its plan is message ${plan.id.slice(0, 8)}, which remind_message reads.`] : [],
      CLOSING,
    ].join("\n");
  const sizes: [number, number] = [0, Math.max(todos.length, MAX_COMMANDS)];
  return defuse(largestFitting(sizes, noteOf, ({ length }) => length <= MAX_RECAP_LENGTH).value);
}
