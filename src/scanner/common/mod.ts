/** What the readers of several agents share. */

export * from "./actions.ts";
export * from "./gemini_family.ts";
export * from "./hidden_folder.ts";
export * from "./patch.ts";
export * from "./rewinds.ts";
export * from "./rows.ts";
export * from "./side_files.ts";
export * from "./transcriber.ts";
