import { stringOf } from "../../base/mod.ts";
import { isRequest } from "../../conversation/mod.ts";
import { countingUnknown, type RewindCursor, RewindFinder } from "../common/mod.ts";
import type { ContentBlock, EventSink, TextBlock } from "../events.ts";
import type { Reading, TranscriptPlace } from "../adapter.ts";
import { fieldsOf, insideTag, type JsonRow, objectsIn, type OpenFile, rowsHolding } from "../jsonl/mod.ts";
import { PromptQueue } from "./prompt_queue.ts";
import { recordedFile } from "./recorded_file.ts";
import { blocksOf, RESTORED_MARK, textsOf } from "./rows.ts";
import { SavedOutputs } from "./saved_output.ts";
import { readNews, readToolCall, readToolResult } from "./tools.ts";
import { isInterruption, readInjectedText, readUserText, withoutReminders } from "./user_text.ts";

const MAX_CLAIMS = 200;
/** The values of `origin.kind` for what a person sent. */
const PEOPLE = new Set<unknown>([undefined, "human", "channel"]);
/** The values of `stop_reason` after which the turn goes on. */
const UNFINISHED = new Set<unknown>(["tool_use", "max_tokens", "pause_turn"]);
/** Some versions have a subagent write the summary of a compaction. */
const COMPACTION = /^<(?:analysis|summary)>/;
const RECAP_FOOTER = " (disable recaps in /config)";
const countUnknown = countingUnknown(`
  progress api-request* call-* last-prompt file-history-* permission-mode mode agent-* tag bridge-session task-summary
  attribution-snapshot tools-used content-replacement marble-origami-* speculation-accept cost-state frame-link fork-context-ref
  isolation-latch atis-latch ended-by-model artifact-* started launched result failed`);
const KNOWN_BLOCKS = "text *thinking image document *tool_use *_result fallback tool_reference";
const countUnknownBlock = countingUnknown(KNOWN_BLOCKS, "block/");

type Cursor = RewindCursor & PromptQueue["cursor"] & SavedOutputs["cursor"] & {
  /** The title in an old `summary` row may be another session's. It counts once the message `leaf` is met in this file. */
  titleClaims?: { leaf: string; title: string }[];
  /** The id of the row that says that a timer went off. The row under it looks like a typed prompt. */
  timer?: string;
};

/** Turns the rows of one transcript, in file order, into events. */
export class RowReader {
  #sink: EventSink;
  #place: TranscriptPlace;
  #file: OpenFile;
  #cursor: Cursor;
  #queue: PromptQueue;
  #rewinds: RewindFinder;
  #saved: SavedOutputs;
  #hasFacts = false;

  constructor({ sink, place, file, cursor }: Reading) {
    this.#sink = sink;
    this.#place = place;
    this.#file = file;
    this.#cursor = cursor;
    this.#queue = new PromptQueue(file, cursor);
    this.#rewinds = new RewindFinder(sink, cursor);
    this.#saved = new SavedOutputs(place, cursor);
  }

  /** `start` and `end` are those of the row's line. */
  read(row: JsonRow, start: number, end: number): void {
    const sink = this.#sink;
    if (!this.#hasFacts) this.#readFacts(row);
    switch (row.type) {
      case "user":
      case "assistant":
      case "attachment":
        if (row[RESTORED_MARK]) return;
        this.#readLateCalls(row, end);
        this.#readNews(row, row.type === "assistant" ? [] : contentOf(row));
        return this.#readMessage(row);
      case "queue-operation":
        if (sink.thread.length === 0 && stringOf(row.content)?.includes("<fork-source>")) {
          sink.emit({ type: "facts", isFork: true });
        }
        this.#readNews(row, row.content);
        return this.#queue.follow(row, [start, end]);
      case "custom-title":
        return sink.emit({ type: "facts", customTitle: stringOf(row.customTitle) ?? "" });
      case "ai-title":
        return sink.emit({ type: "facts", title: stringOf(row.aiTitle) });
      case "pr-link":
        return sink.emit({ type: "facts", pullRequest: stringOf(row.prUrl) });
      case "relocated":
        return sink.emit({ type: "facts", movedTo: stringOf(row.relocatedCwd) });
      case "worktree-state":
        return sink.emit({ type: "facts", repository: stringOf(fieldsOf(row.worktreeSession).originalCwd) });
      case "summary":
        return this.#claimTitle(row);
      case "system":
        return this.#isSide(row) ? undefined : this.#readSystemRow(row);
      default:
        return countUnknown(sink, row.type);
    }
  }

  /** A result may be written before its call. That is then read first, and is known by its id when its turn comes. */
  #readLateCalls(row: JsonRow, end: number): void {
    for (const { tool_use_id: id } of blocksOf(fieldsOf(row.message).content, "tool_result")) {
      if (typeof id !== "string" || this.#sink.waitingCall(id)) continue;
      const rows = rowsHolding(this.#file, end, `"id":${JSON.stringify(id)}`);
      for (const call of rows) if (call.type === "assistant" && call.uuid) this.#readMessage(call);
    }
  }

  /** A notification passes through the queue and may come again as a row. The first one ends the wait. */
  #readNews(row: JsonRow, content: unknown): void {
    for (const news of textsOf(content).flatMap((text) => readNews(text, this.#sink))) {
      const [time, branch, isSide] = [row.timestamp, stringOf(row.gitBranch), this.#isSide(row)];
      this.#sink.emit({ type: "message", time, role: "user", blocks: [news], branch, isSide, isAside: true });
    }
  }

  #readSystemRow({ subtype, uuid, parentUuid, timestamp: time, content, commandRun, gitBranch }: JsonRow): void {
    const id = stringOf(uuid);
    this.#rewinds.follow(id, parentUuid);
    if (subtype === "compact_boundary") this.#sink.emit({ type: "compaction", time });
    else if (subtype === "scheduled_task_fire") this.#cursor.timer = id;
    else if (subtype === "away_summary" || fieldsOf(commandRun).command === "recap") {
      const printed = textsOf(content).join("\n").replace(RECAP_FOOTER, "");
      const text = subtype === "away_summary" ? printed : insideTag(printed, "local-command-stdout") ?? "";
      const [blocks, branch] = [[{ type: "text", kind: "summary", text } as const], stringOf(gitBranch)];
      this.#sink.emit({ type: "message", id, time, role: "assistant", blocks, branch, isAside: true });
    }
  }

  /** Every row repeats these, so they are read only until one has had them and a message is stored. */
  #readFacts(row: JsonRow): void {
    const [sessionId, cwd] = [stringOf(row.sessionId), stringOf(row.cwd)];
    const isProgram = this.#sink.thread.length === 0 && stringOf(row.entrypoint)?.startsWith("sdk");
    // Rows that were taken over from another session keep its id, or name it.
    const isTakenOver = !this.#place.isSubagent && this.#place.sessionId && sessionId !== this.#place.sessionId;
    const continues = stringOf(fieldsOf(row.forkedFrom).sessionId) ?? (isTakenOver ? sessionId : undefined);
    this.#sink.emit({ type: "facts", sessionId, cwd, isProgram, continues });
    if (this.#place.sessionId === null) this.#cursor.parentId ??= sessionId;
    this.#hasFacts = !!sessionId && !!cwd && this.#sink.thread.length > 0;
  }

  #isSide(row: JsonRow): boolean {
    return row.isSidechain === true && !this.#place.isSubagent;
  }

  #claimTitle(row: JsonRow): void {
    const [title, leaf] = [stringOf(row.summary), stringOf(row.leafUuid)];
    if (!title) return;
    if (!leaf || this.#sink.hasMessage(leaf)) return this.#sink.emit({ type: "facts", title });
    const claims = this.#cursor.titleClaims ??= [];
    if (claims.push({ leaf, title }) > MAX_CLAIMS) claims.shift();
  }

  #readMessage(row: JsonRow): void {
    const id = stringOf(row.uuid);
    const claim = this.#cursor.titleClaims?.findLast(({ leaf }) => leaf === id);
    if (claim) this.#sink.emit({ type: "facts", title: claim.title });
    const isAssistant = row.type === "assistant";
    const blocks = isAssistant ? this.#assistantBlocks(row) : this.#userBlocks(row);
    const isSide = this.#isSide(row);
    if (!isSide && this.#cursor.queued) this.#settleQueue(row, blocks);
    const isNewRequest = row.type === "user" && !!id && blocks.some(opensTurn) && !this.#sink.hasMessage(id);
    const isInTree = !isSide && !this.#place.isSubagent;
    const parent = isInTree ? this.#rewinds.follow(id, row.parentUuid, isNewRequest) : undefined;
    if (blocks.length === 0) {
      // The row is counted, unless it holds something known, such as reasoning or a picture.
      const [block] = objectsIn(contentOf(row));
      return block && countUnknownBlock(this.#sink, block.type);
    }
    this.#sink.emit({
      type: "message",
      // Another session's message may stand in the file both as an attachment and as a row.
      id: stringOf(fieldsOf(fieldsOf(row.attachment).origin ?? row.origin).msg_id) ?? id,
      time: row.timestamp,
      role: isAssistant ? "assistant" : "user",
      blocks,
      branch: stringOf(row.gitBranch),
      cwd: stringOf(row.cwd),
      origin: stringOf(fieldsOf(row.forkedFrom).messageUuid),
      parent,
      isSide,
      goesOn: isAssistant && UNFINISHED.has(fieldsOf(row.message).stop_reason),
    });
  }

  /** Emits the queued prompts that, by the time of this row, will not come again. */
  #settleQueue(row: JsonRow, blocks: ContentBlock[]): void {
    const isAssistant = row.type === "assistant";
    if (!isAssistant) this.#queue.drop(contentOf(row));
    const isPastQueue = isAssistant ? blocks.length > 0 : row.type === "user" && blocks.some(opensTurn);
    if (!isPastQueue) return;
    for (const { timestamp, content } of this.#queue.takeAbsorbed(stringOf(row.timestamp))) {
      const blocks = textsOf(content).flatMap(readUserText);
      this.#sink.emit({ type: "message", time: timestamp, role: "user", blocks, branch: stringOf(row.gitBranch) });
    }
  }

  #assistantBlocks(row: JsonRow): ContentBlock[] {
    const [content, { model }] = [contentOf(row), fieldsOf(row.message)];
    const isApiError = row.isApiErrorMessage === true;
    if (row.isMeta === true || (model === "<synthetic>" && !isApiError)) return [];
    const texts = textsOf(content).map((text): TextBlock => {
      const isSummary = this.#place.isSubagent && COMPACTION.test(text);
      return { type: "text", kind: isApiError ? "error" : isSummary ? "summary" : "reply", text };
    });
    return [...texts, ...blocksOf(content, "tool_use").map(readToolCall)];
  }

  #userBlocks(row: JsonRow): ContentBlock[] {
    const content = contentOf(row);
    if (!content) return [];
    const { isMeta = row.isMeta, origin = row.origin } = fieldsOf(row.attachment);
    const sender = fieldsOf(origin).kind;
    const isTyped = PEOPLE.has(sender) && !(this.#cursor.timer && row.parentUuid === this.#cursor.timer);
    const readText = (raw: string): TextBlock[] => {
      const delivered = isMeta === true || sender === "peer" ? readInjectedText(raw) : [];
      if (delivered.length > 0 || (isMeta === true && sender !== "peer")) return delivered;
      return readUserText(raw).map((it) => it.kind === "prompt" && !isTyped ? { ...it, kind: "summary" } : it);
    };
    if (isMeta === true) return textsOf(content).flatMap(readText);
    if (row.isCompactSummary === true) {
      return textsOf(content).map((text) => ({ type: "text", kind: "summary", text: withoutReminders(text) }));
    }
    const results = blocksOf(content, "tool_result");
    const file = results.length === 1 ? recordedFile(row.toolUseResult) : undefined;
    const blocks: ContentBlock[] = results.map((block) =>
      Object.assign(readToolResult(block, this.#sink, this.#saved), { file })
    );
    for (const raw of textsOf(content)) {
      if (isInterruption(raw) && !this.#isSide(row)) this.#sink.emit({ type: "interruption" });
      blocks.push(...readText(raw));
    }
    return blocks;
  }
}

/** Whether a block starts a turn. `/model` and `! ls` do not, and old versions give them one parent without a rewind. */
function opensTurn(block: ContentBlock): boolean {
  return block.type === "text" && isRequest(block) && !block.text.startsWith("! ");
}

/** Of a message, or of an attachment that holds one. */
function contentOf({ type, message, attachment }: JsonRow): unknown {
  if (type !== "attachment") {
    const { content } = fieldsOf(message);
    if (typeof content === "string" || Array.isArray(content)) return content;
    throw new TypeError("The message has no content");
  }
  const { type: kind, commandMode, prompt } = fieldsOf(attachment);
  const isMessage = kind === "queued_command" && (commandMode === "prompt" || commandMode === "task-notification");
  return isMessage ? prompt : undefined;
}
