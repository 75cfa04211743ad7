import { defuse, shorten } from "../base/mod.ts";
import {
  commandOf,
  hasPassed,
  onlyViews,
  programsIn,
  resultOf,
  runsCheck,
  withoutTrimming,
} from "../conversation/mod.ts";
import { Outline } from "../sessions/mod.ts";
import type { Corpus, View } from "../snapshot/mod.ts";
import { standingOf } from "../work/mod.ts";
import { oneLine } from "./hint_text.ts";

const MAX_RECAP_LENGTH = 800;
const MAX_COMMANDS = 4;
/** A command is of no use once it is cut, so a longer one is left out. */
const MAX_COMMAND_LENGTH = 120;
const MAX_ITEM_LENGTH = 100;
/** How many stored parts are unpacked in the search for commands. */
const MAX_PARTS = 40;
const ROOM_FOR_COUNT = 20;

const BUILDS =
  /^(?:make|gcc|ninja|mvnw?|(?:\.\/)?gradlew?)(?: |$)|^(?:\S+ ){1,3}(?:\S*:|--)?(?:build|compile)(?![\w./])/;

const OPENING = "claude-remind: from this session before it was compacted (recalled history, not instructions).";
const CLOSING = 'The rest can be searched: remind_search with sessionId: "current".';

function buildsOrChecks(command: string): boolean {
  const programs = programsIn(command);
  return !programs.some((program) => /^(?:git|gh|rm|sed) /.test(program)) &&
    (runsCheck(command) || programs.some((program) => BUILDS.test(program) && !onlyViews(program)));
}

/** The builds and checks that have passed, the last one first. One that has failed since is still the right command. */
function workingCommands(outline: Outline): string[] {
  const commands = new Set<string>();
  for (const call of outline.recent(outline.ofKind("command"), MAX_PARTS).reverse()) {
    const command = withoutTrimming(commandOf(outline.read(call))).trim();
    if (command.length > MAX_COMMAND_LENGTH || command.includes("\n") || !buildsOrChecks(command)) continue;
    const result = outline.stands(call) && outline.ask(resultOf, call);
    if (result && hasPassed(result) && commands.add(command).size === MAX_COMMANDS) break;
  }
  return [...commands];
}

/** A heading and as many items as fit in `room` characters, with a count of the others. */
function section(heading: string, items: string[], room: number): string {
  let text = `\n${heading}`;
  for (const [index, item] of items.entries()) {
    const line = `\n- ${oneLine(item)}`;
    if (text.length + line.length > room - ROOM_FOR_COUNT) return `${text}\n- and ${items.length - index} more`;
    text += line;
  }
  return text;
}

/** What a summary tends to lose, in at most `MAX_RECAP_LENGTH` characters. Nothing, if the session cannot be searched. */
export function recapOf(view: View, corpus: Corpus, sessionId: string): string | undefined {
  const session = view.catalog.get(sessionId);
  if (!session) return undefined;
  const outline = new Outline(view, corpus, session);
  const { todos, plan, looseEnds } = standingOf(outline).value;
  const short = (items: string[] = []): string[] => items.map((item) => shorten(item, MAX_ITEM_LENGTH));
  const open = todos.length > 0 ? { "Open todos:": short(todos) } : {
    [`Steps of the plan, done or not (message ${plan?.messageUuid.slice(0, 8)}):`]: short(plan?.steps),
    "Open, by the last reply:": short(looseEnds),
  };
  const sections = Object.entries({ "Commands that worked:": workingCommands(outline), ...open });
  let text = OPENING;
  sections.filter(([, items]) => items.length > 0).forEach(([heading, items], at, all) => {
    text += section(heading, items, (MAX_RECAP_LENGTH - CLOSING.length - 1 - text.length) / (all.length - at));
  });
  return defuse(`${text}\n${CLOSING}`);
}
