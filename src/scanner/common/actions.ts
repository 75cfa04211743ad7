// What a tool call does. Agents name their tools differently, but give them much the same fields.

import { pathFrom, quote, stringOf } from "../../base/mod.ts";
import { isClosedStatus, type Replay, type TodoChange } from "../../conversation/mod.ts";
import type { Action, FileEdit } from "../events.ts";
import { fieldsOf, type JsonRow, objectsIn, wordOf } from "../jsonl/mod.ts";
import { patchAction } from "./patch.ts";

const PATCH_COMMAND = /^\s*(?:cd (["']?)(.+?)\1 && )?apply_?patch\b/;

/** Each gives undefined if a call lacks the fields that it needs. */
const VERBS = {
  run(args): Action | undefined {
    const command = commandLine(args.command ?? args.cmd);
    if (command === undefined) return undefined;
    const purpose = stringOf(args.description ?? args.justification);
    const folder = stringOf(args.workdir ?? args.working_directory ?? args.dir_path ?? args.directory);
    const patch = PATCH_COMMAND.exec(command);
    return patch && patchAction(command, pathFrom(folder, patch[2] ?? ".")) ||
      { does: "run", command, purpose, folder };
  },
  write(args): Action | undefined {
    const after = stringOf(args.content ?? args.contents ?? args.file_text);
    return after === undefined ? undefined : editAction(args, [{ after, replay: { how: "write" } }]);
  },
  replace(args): Action | undefined {
    const listed = objectsIn(args.edits);
    return editAction(args, (listed.length > 0 ? listed : [args]).map(replacementIn));
  },
  /** All of the texts are looked for in the file as it was before the call. */
  replaceAtOnce(args): Action | undefined {
    const edits = objectsIn(args.edits ?? [args]).map(replacementIn);
    return editAction(args, edits.map((edit) => ({ ...edit, replay: { how: "replaceAtOnce" } })));
  },
  /** Without a line number, as in a notebook, the edit cannot be made again. */
  insert(args): Action | undefined {
    const line = args.insert_line as number;
    const replay: Replay = Number.isInteger(line) ? { how: "insert", line } : { how: "unknown" };
    return editAction(args, [{ after: stringOf(args.new_str ?? args.new_source) ?? "", replay }]);
  },
  delete: (args) => editAction(args, [{ after: "", replay: { how: "delete" } }]),
  patch: (args, input) => patchAction(stringOf(args.input ?? args.patch ?? input) ?? ""),
  read: (args) => ({
    does: "read",
    path: pathIn(args),
    isPartial: Object.keys(args).some((name) => /^(?:offset|limit|\w+_line)$/.test(name) && args[name]),
  }),
  /** Gives a listing, or other text that is not worth keeping. */
  list: () => ({ does: "read" }),
  plan: ({ plan, summary: text = plan }) => typeof text === "string" ? { does: "plan", text } : undefined,
  reply: ({ message: text }) => typeof text === "string" ? { does: "reply", text } : undefined,
  todos: (args) => todosAction(args.todos ?? args.plan, args.merge ? "update" : "list"),
  /** Adds or changes one todo. */
  task: ({ taskId, subject, status }) => todosAction([{ id: taskId, content: subject, status }], "update"),
  delegate: () => ({ does: "delegate" }),
} satisfies Record<string, (args: JsonRow, input: unknown) => Action | undefined>;

/** Makes the function that tells what an agent's calls do, from its tools for each verb: `{ run: "bash powershell" }`. */
export function toolTable(tools: { [Verb in keyof typeof VERBS]?: string }): (tool: unknown, input: unknown) => Action {
  const verbs = Object.keys(tools) as (keyof typeof VERBS)[];
  const rules = new Map(verbs.flatMap((verb) => tools[verb]!.split(" ").map((name) => [name, VERBS[verb]])));
  return (tool, input) => rules.get(wordOf(tool))?.(fieldsOf(input), input) ?? { does: "other" };
}

function pathIn(args: JsonRow): string | undefined {
  return stringOf(args.file_path ?? args.notebook_path ?? args.absolute_path ?? args.path);
}

/** Cursor at times records an edit without its path. */
function editAction(args: JsonRow, edits: Omit<FileEdit, "path">[]): Action | undefined {
  const path = pathIn(args) ?? "";
  const isEdit = path || edits.some(({ before, after }) => before || after);
  return isEdit && args.dryRun !== true ? { does: "edit", edits: edits.map((edit) => ({ path, ...edit })) } : undefined;
}

function replacementIn(edit: JsonRow): Omit<FileEdit, "path"> {
  const everywhere = String(edit.replace_all ?? edit.allow_multiple) === "true" ||
    Number(edit.expected_replacements) > 1;
  return {
    before: stringOf(edit.old_string ?? edit.old_str ?? edit.oldText),
    after: stringOf(edit.new_string ?? edit.new_str ?? edit.newText ?? edit.content) ?? "",
    // To replace the empty text is to create the file.
    replay: { how: edit.old_string === "" ? "write" : everywhere ? "replaceAll" : "replace" },
  };
}

function todosAction(list: unknown, how: TodoChange["how"]): Action | undefined {
  const items = objectsIn(list).map(({ id, status, content, description, step }) => ({
    id: wordOf(id) || undefined,
    text: stringOf(content ?? description ?? step)?.trim(),
    isClosed: typeof status === "string" ? isClosedStatus(status) : undefined,
  }));
  return Array.isArray(list) ? { does: "todos", change: { how, items } } : undefined;
}

/** `["bash", "-lc", "make"]` is `make`. */
function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return stringOf(command);
  const words = command.map(wordOf);
  const isScript = words.length >= 3 && /sh(?:ell)?(?:\.exe)?$/i.test(words[0]) &&
    /^-(?:l?c|command)$/i.test(words.at(-2)!);
  return isScript ? words.at(-1) : words.map((word) => /[\s'"]/.test(word) ? quote(word, "posix") : word).join(" ");
}
