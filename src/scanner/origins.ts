// Tells where each string of a row stands, by the names that agents give to the members of calls and results.
import { RecentMap, stringOf } from "../base/mod.ts";
import { weightOfCall } from "../redactor/mod.ts";
import { fieldsOf, type JsonRow } from "./jsonl/mod.ts";

export interface Origin {
  /** That of its row, or of the last row that had one, or of the file. */
  time: number;
  /** Undefined for an agent's own notes. `call` is the input of any other tool, and `output` what a call gave back. */
  place?: "prompt" | "reply" | "command" | "call" | "output" | "read" | "edit";
  /** The file that was read or edited. */
  file?: string;
  /** For what a call gave back, its `weightOfCall`. For the call's own input, 0. */
  call?: number;
}

/** A smaller number is not a time in milliseconds. */
const MIN_EPOCH_MS = 1e12;
const MAX_WAITING = 200;
const REPLYING = /^(?:assistant|model|gemini|agent_message|assistant\.message)$/;
const PROMPTING = /^(?:user|user_message|user\.message|queued_command|queue-operation)$/;
const READS = /read|view/i;
const EDITS = /edit|write|patch|replace|create/i;

/** Follows the calls of one transcript, so that each result is known by its call. */
export class Origins {
  /** The origin of each recent call's result, by the call's id. */
  #results = new RecentMap<unknown, Omit<Origin, "time">>(MAX_WAITING);

  /** The origin of an object's strings. It is `outer`, unless the object is a message, a call or a result. */
  of(object: JsonRow, outer: Origin): Origin {
    // Other objects than these say nothing of where they stand.
    if ((object.type ?? object.role ?? object.id ?? object.toolCallId ?? object.timestamp) === undefined) return outer;
    const { timestamp } = object;
    const isTime = typeof timestamp === "string" || Number(timestamp) > MIN_EPOCH_MS;
    const time = isTime && new Date(timestamp as string).getTime() || outer.time;
    const id = object.tool_use_id ?? object.call_id ?? object.toolCallId ?? object.id;
    const input = object.input ?? object.arguments ?? object.args;
    const tool = input === undefined ? undefined : stringOf(object.name ?? object.toolName);
    if (tool) return { ...this.#takeCall(id, tool, input), time };
    const result = id === undefined ? undefined : this.#results.get(id);
    if (result || object.tool_use_id) return { place: "output", ...result, time };
    const role = outer.place === undefined && stringOf(object.role ?? object.type ?? (object.display && "user")) || "";
    if (REPLYING.test(role)) return { place: "reply", time };
    if (!PROMPTING.test(role)) return time === outer.time ? outer : { ...outer, time };
    return { place: object.isSidechain || object.isMeta || object.isCompactSummary ? "reply" : "prompt", time };
  }

  /** Claude Code writes a command that the user ran, and then its output, as prompts within tags. */
  ofPrompt(text: string, origin: Origin): Origin {
    if (text.startsWith("<bash-stdout>")) return { ...origin, ...this.#results.get("typed") };
    if (text.startsWith("<bash-input>")) this.#takeCall("typed", "", { command: text.replace(/<\/?bash-input>/g, "") });
    return origin;
  }

  /** Returns the origin of the call's own input. */
  #takeCall(id: unknown, tool: string, input: unknown): Omit<Origin, "time"> {
    const fields = fieldsOf(input);
    const command = fields.command ?? fields.cmd ?? stringOf(input);
    const file = stringOf(fields.file_path ?? fields.filePath ?? fields.absolute_path ?? fields.path);
    const onFile = file === undefined ? undefined : EDITS.test(tool) ? "edit" : READS.test(tool) ? "read" : undefined;
    const said = stringOf(input) ?? [tool, ...Object.values(fields).flat()].filter(stringOf).join(" ");
    const call = onFile === "edit" ? 0 : weightOfCall(said);
    this.#results.set(id, { place: onFile ?? "output", file: onFile && file, call });
    return { place: onFile ?? (command && !EDITS.test(tool) ? "command" : "call"), file: onFile && file, call: 0 };
  }
}
