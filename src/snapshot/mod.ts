/** One commit of the index, to read. */

export * from "./catalog.ts";
export * from "./copies.ts";
export * from "./corpus.ts";
export * from "./entry.ts";
export * from "./keys.ts";
export * from "./lookups.ts";
export * from "./manifest.ts";
export * from "./message_ids.ts";
export * from "./outline.ts";
export * from "./passages.ts";
export * from "./session_reader.ts";
export * from "./view.ts";
