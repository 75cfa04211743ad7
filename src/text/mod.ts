/** The text format: replies as plain text, written for a model to read. */

export { conversationText } from "./conversation.ts";
export { hitsText } from "./hits.ts";
export { indented, TextWriter } from "./writer.ts";
