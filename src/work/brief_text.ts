import { counted, largestFitting, listed, localMinute, oneLine, shorten } from "../base/mod.ts";
import { subagentTranscripts } from "../sessions/mod.ts";
import type { Session } from "../snapshot/mod.ts";
import { indented, type TextWriter } from "../text/mod.ts";
import type { Brief, Said, ToldTurn } from "./brief.ts";
import { clipped, closing, commitLine, listLine, opening, prose } from "./wording.ts";

/** So many turns at the start are kept when requests have to be left out. */
export const FIRST_TURNS = 2;
/** A brief has at most 8,000 characters. The rest is for notes. */
export const ROOM = 7_600;
/** The least and the most characters for each request and outcome. If the least is too much, requests are left out. */
const WIDTHS: [number, number] = [75, 400];
/** The last reply and the plan get this many times the width, and the last request half of that. */
const WIDE = 4;
const ITEM_WIDTH = 120;
const LONG_PATH_START = /^.+(?=.{100}$)/u;

export function briefText(writer: TextWriter, session: Session, brief: Brief): string {
  const { turns, requestsLeftOut } = brief;
  const textOf = (width: number, count: number): string => {
    const kept = turns.toSpliced(FIRST_TURNS, turns.length - count);
    const shown = { ...brief, turns: kept, requestsLeftOut: requestsLeftOut + turns.length - count };
    return new Lines(writer, session, width).all(shown).join("\n");
  };
  const fits = (text: string): boolean => text.length <= ROOM;
  const counts: [number, number] = [Math.min(FIRST_TURNS + 1, turns.length), turns.length];
  const { size: count } = largestFitting(counts, (count) => textOf(WIDTHS[0], count), fits);
  return shorten(largestFitting(WIDTHS, (width) => textOf(width, count), fits).value, ROOM);
}

/** The lines of a brief at one width. */
class Lines {
  /** How many items a list shows. */
  readonly most: number;

  constructor(readonly writer: TextWriter, readonly session: Session, readonly width: number) {
    this.most = Math.max(Math.round(width / 15), 8);
  }

  all(brief: Brief): string[] {
    const { writer, session, most, width } = this;
    const { turns, requestsLeftOut, plan, continues, stoppedAt, resumeCommand } = brief;
    const { firstTs, lastTs, messageCount } = writer.view.reader.summary(session);
    const times = [firstTs, lastTs].flatMap((ts = "") => Date.parse(ts) ? localMinute(Date.parse(ts)) : []);
    const wide = WIDE * Math.max(width, 200);
    // The end of the last reply opens the brief, and its start stands in its turn.
    const reply = turns.findLast(({ outcome }) => outcome)?.outcome;
    const said = reply?.id === plan?.messageUuid ? "" : prose(reply?.text ?? "", wide);
    const end = closing(said, wide / 2);
    const textOf = (message: Said, isLast: boolean): string => {
      if (message.id === plan?.messageUuid) return "(the plan above)";
      if (message !== reply) return opening(message.text, isLast ? wide / 2 : width);
      return end === said ? "(above)" : shorten(said, Math.min(said.length - end.length + 2, wide * 3 / 4));
    };
    const told = turns.map((turn) => this.#turn(turn, (message) => textOf(message, turn === turns.at(-1))));
    const gap =
      `left out: ${counted(requestsLeftOut, "request")}. remind_message lists them with kind ["prompt"] and ` +
      `offset ${turns[FIRST_TURNS - 1]?.offset + 1}; the log of this sessionId has every commit.`;
    if (requestsLeftOut > 0) told.splice(FIRST_TURNS, 0, [gap]);
    const folder = clipped(session.cwd ?? "an unknown folder", 200);
    return [
      writer.heading(session),
      ...listLine("ended", brief.ending, most, 2 * ITEM_WIDTH),
      ...stoppedAt ? [writer.message(session, stoppedAt, shorten(stoppedAt.text, wide / 4), ["stopped here"])] : [],
      ...this.#files("edited with no commit after it", brief.uncommitted),
      ...listLine("todo", brief.todos, 2 * most, ITEM_WIDTH),
      ...listLine("pull requests", brief.pullRequests, most, ITEM_WIDTH),
      ...reply && end ? [writer.message(session, reply, end, ["last"])] : [],
      "",
      `${counted(messageCount, "message")}, ${times.join(" to ")}, in ${folder}`,
      ...continues ? [`continues: ${continues}`] : [],
      ...plan ? [`plan ${writer.messageId(session, plan.messageUuid)}: ${indented(opening(plan.text, wide))}`] : [],
      ...told.flatMap((turn) => ["", ...turn]),
      "",
      ...this.#subagents(brief),
      ...resumeCommand && resumeCommand.length < 2 * ITEM_WIDTH ? [`resume: ${oneLine(resumeCommand)}`] : [],
    ];
  }

  #files(label: string, files: string[] = []): string[] {
    const paths = files.map((file) => oneLine(file).replace(LONG_PATH_START, "…"));
    return paths.length > 0 ? [`${label}: ${listed(paths, this.most)}`] : [];
  }

  #turn({ request, outcome, files, commits, isPartial }: ToldTurn, textOf: (said: Said) => string): string[] {
    const latest = commits.slice(-2 * this.most);
    const isCut = isPartial || latest.length < commits.length;
    return [
      ...[request, outcome].flatMap((said) => said ? this.writer.message(this.session, said, textOf(said)) : []),
      ...this.#files("files", files),
      ...isCut ? ["left out: earlier edits or commits. The log of this sessionId has every commit."] : [],
      ...latest.map((commit) => commitLine(commit, Math.min(this.width, ITEM_WIDTH))),
    ];
  }

  #subagents({ subagents, turns }: Brief): string[] {
    const { writer, session, width } = this;
    const shown = turns.length > 0 ? subagents.slice(-Math.round(width / 100)) : subagents;
    const total = subagentTranscripts(session).length;
    if (total === 0) return [];
    const lines = shown.map(({ messageUuid, messageCount, task, lastAssistantText: said }) => {
      const tellsResult = turns.length === 0 && said && said !== task;
      const told = tellsResult ? `${clipped(task, width)} → ${clipped(said, width)}` : clipped(task, 80);
      return `${writer.messageId(session, messageUuid)} subagent (${counted(messageCount, "message")}): ${told}`;
    });
    const rest = total > shown.length ? `; the JSON summary lists more than these ${shown.length}` : "";
    return [`${counted(total, "subagent")} (remind_message reads one with subagent: its id${rest})`, ...lines];
  }
}
