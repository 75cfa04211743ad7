import { counted, listed, localMinute, shorten } from "../base/mod.ts";
import { subagentTranscripts } from "../sessions/mod.ts";
import type { Session } from "../snapshot/mod.ts";
import { oneLine, type TextWriter } from "../text/mod.ts";
import type { Brief, Said, Turn } from "./brief.ts";
import { clipped, commitLine, listLine } from "./wording.ts";

/** So many turns at the start are kept when requests have to be left out. */
export const FIRST_TURNS = 2;
/** A brief has at most 8,000 characters. The rest is for notes. */
const ROOM = 7_600;
/** Characters for each request and outcome. The first that fits is used. If none does, requests are left out. */
const WIDTHS = [400, 300, 240, 190, 150, 120, 95, 75];
/** The last reply and the plan get this many times the width, and the last request half of that. */
const WIDE = 4;
const ITEM_WIDTH = 120;
const LONG_PATH_START = /^.+(?=.{100}$)/u;

export function briefText(writer: TextWriter, session: Session, brief: Brief): string {
  const shown = { ...brief, turns: [...brief.turns] };
  for (let tries = 0;; tries++) {
    const width = WIDTHS[tries] ?? WIDTHS.at(-1);
    const text = new Lines(writer, session, width).all(shown).join("\n");
    const isNarrowest = tries >= WIDTHS.length - 1;
    if (text.length <= ROOM || (isNarrowest && shown.turns.length <= FIRST_TURNS + 1)) return shorten(text, ROOM);
    if (isNarrowest) shown.requestsLeftOut += shown.turns.splice(FIRST_TURNS, 1).length;
  }
}

/** The lines of a brief at one width. */
class Lines {
  /** How many items a list shows. */
  readonly most: number;

  constructor(readonly writer: TextWriter, readonly session: Session, readonly width: number) {
    this.most = Math.max(Math.round(width / 15), 8);
  }

  all(brief: Brief): string[] {
    const { writer, session, most } = this;
    const { turns, requestsLeftOut, plan, continues, resumeCommand } = brief;
    const { firstTs, lastTs, messageCount } = writer.view.reader.summary(session);
    const times = [firstTs, lastTs].flatMap((ts = "") => Date.parse(ts) ? localMinute(Date.parse(ts)) : []);
    const told = turns.map((turn, at) => this.#turn(turn, at === turns.length - 1, plan?.messageUuid));
    const gap =
      `left out: ${counted(requestsLeftOut, "request")}. remind_message lists them with kind ["prompt"] and ` +
      `offset ${turns[FIRST_TURNS - 1]?.offset + 1}; the log of this sessionId has every commit.`;
    if (requestsLeftOut > 0) told.splice(FIRST_TURNS, 0, [gap]);
    const looseEnds = brief.looseEnds.filter((end) => !told.at(-1)!.join().includes(clipped(end, Infinity)));
    const folder = clipped(session.cwd ?? "an unknown folder", 200);
    const lines = [
      writer.heading(session),
      `${counted(messageCount, "message")}, ${times.join(" to ")}, in ${folder}`,
      ...continues ? [`continues: ${continues}`] : [],
      ...listLine("ended", brief.ending, most, ITEM_WIDTH),
      ...listLine("todo", brief.todos, 2 * most, ITEM_WIDTH),
      ...listLine("open, by its last reply", looseEnds, Math.floor(most / 2), 2 * ITEM_WIDTH),
      ...listLine("pull requests", brief.pullRequests, most, ITEM_WIDTH),
      ...plan ? [this.#plan(plan)] : [],
      ...told.flatMap((turn) => ["", ...turn]),
      "",
      ...this.#subagents(brief),
      ...resumeCommand && resumeCommand.length < 2 * ITEM_WIDTH ? [`resume: ${oneLine(resumeCommand)}`] : [],
    ];
    const isShortened = lines.some((line) => /…|and \d+ more/.test(line));
    return isShortened
      ? [...lines, "Texts are shortened: remind_message, or claude-remind show, reads any id in full."]
      : lines;
  }

  #turn({ request, outcome, files, commits, isPartial }: Turn, isLast: boolean, planId: string | undefined): string[] {
    const { writer, session, most } = this;
    const line = (said: Said): string => {
      const width = this.width * (!isLast ? 1 : said === outcome ? WIDE : WIDE / 2);
      return writer.message(session, said, said.id === planId ? "(the plan above)" : bothEnds(said.text, width));
    };
    const lines = [request, outcome].flatMap((said) => said ? line(said) : []);
    const paths = files.map((file) => oneLine(file).replace(LONG_PATH_START, "…"));
    if (paths.length > 0) lines.push(`files: ${listed(paths, most)}`);
    const latest = commits.slice(-2 * most);
    if (isPartial || latest.length < commits.length) {
      lines.push("left out: earlier edits or commits. The log of this sessionId has every commit.");
    }
    return [...lines, ...latest.map((commit) => commitLine(commit, Math.min(this.width, ITEM_WIDTH)))];
  }

  /** A plan that is too long is told by its start and its steps. */
  #plan({ messageUuid, text, steps }: NonNullable<Brief["plan"]>): string {
    const room = WIDE * Math.max(this.width, 200);
    const label = `plan ${this.writer.messageId(this.session, messageUuid)}`;
    if (text.length <= room) return `${label}: ${clipped(text, room)}`;
    return [
      `${label}: ${clipped(text, room / WIDE)}`,
      ...listLine("its steps", steps, Math.round(room / 80), ITEM_WIDTH),
    ].join("\n");
  }

  #subagents({ subagents, turns }: Brief): string[] {
    const { writer, session, width } = this;
    const shown = turns.length > 0 ? subagents.slice(-Math.round(width / 100)) : subagents;
    const total = subagentTranscripts(session).length;
    const lines = shown.map(({ messageUuid, messageCount, task, lastAssistantText: said }) =>
      `${writer.messageId(session, messageUuid)} subagent (${counted(messageCount, "message")}): ` +
      (turns.length > 0 || !said || said === task
        ? clipped(task, 80)
        : `${clipped(task, width)} → ${clipped(said, width)}`)
    );
    const rest = total > shown.length ? `; the JSON summary lists more than these ${shown.length}` : "";
    return total > 0
      ? [`${counted(total, "subagent")} (remind_message reads one with subagent: its id${rest})`, ...lines]
      : [];
  }
}

/** A request tends to end in its question, and a reply in what comes next. So where there is room, the end is kept too. */
function bothEnds(text: string, width: number): string {
  const tail = width >= 300 && text.length > width ? clipped(text.slice(-width / 4).replace(/^\S*\s/, ""), width) : "";
  const whole = clipped(text, width);
  return whole.endsWith("…") && tail ? `${clipped(text, width - tail.length - 1)} ${tail}` : whole;
}
