/** Plumbing that knows nothing of histories. */

export * from "./budget.ts";
export * from "./busy.ts";
export * from "./command_line.ts";
export * from "./defuse.ts";
export * from "./disk.ts";
export * from "./errors.ts";
export * from "./folder_cache.ts";
export * from "./group_by.ts";
export * from "./hash.ts";
export * from "./json.ts";
export * from "./nearest.ts";
export * from "./paths.ts";
export * from "./remembering.ts";
export * from "./shell.ts";
export * from "./text.ts";
export * from "./time.ts";
export * from "./version.ts";
