import type { Message } from "../conversation/mod.ts";
import type { MessageLog } from "./ingest.ts";

/** Messages held in memory. */
export class MessageList implements MessageLog {
  readonly messages: Message[] = [];
  #ids = new Set<string>();

  get length(): number {
    return this.messages.length;
  }

  at(position: number): Message {
    return this.messages[position];
  }

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  add(message: Message): void {
    this.#ids.add(message.id);
    this.messages.push(message);
  }

  replace(position: number, message: Message): void {
    this.messages[position] = message;
  }
}
