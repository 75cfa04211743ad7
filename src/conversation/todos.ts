import type { Message } from "./message.ts";

/** In an update, an absent field stays as it was. */
export interface Todo {
  id?: string;
  text?: string;
  isClosed?: boolean;
}

export interface TodoChange {
  /**
   * `list` replaces all todos. `update` changes those whose id is known, and adds the others. `number` gives the newest
   * todo with each text its id, for agents that tell the id only in the call's result.
   */
  how: "list" | "update" | "number";
  items: Todo[];
}

/** A change keeps this many items. */
export const MAX_TODOS = 3_000;

export function isClosedStatus(status: string): boolean {
  return ["completed", "cancelled", "deleted"].includes(status);
}

export function mapTodoText({ how, items }: TodoChange, change: (text: string) => string): TodoChange {
  const changed = (text?: string): string | undefined => text && change(text);
  return { how, items: items.map(({ id, text, isClosed }) => ({ id: changed(id), text: changed(text), isClosed })) };
}

/** Whether the message gives a whole new list, so that earlier changes need not be read. */
export function replacesTodos({ todos }: Message): boolean {
  return todos?.some(({ how }) => how === "list") ?? false;
}

/** What is left to do after these messages. */
export function openTodos(messages: Message[]): string[] {
  let todos: Todo[] = [];
  for (const { how, items } of messages.flatMap((message) => message.todos ?? [])) {
    if (how === "list") todos = items.map((item) => ({ ...item }));
    else {
      for (const { id, text, isClosed } of items) {
        const known = todos.findLast((todo) => how === "number" ? todo.text === text : id && todo.id === id);
        if (known) Object.assign(known, { id, text: text || known.text, isClosed: isClosed ?? known.isClosed });
        else if (text && how === "update") todos.push({ id: id ?? String(todos.length + 1), text, isClosed });
      }
    }
  }
  return todos.flatMap(({ text, isClosed }) => text && !isClosed ? text : []);
}
