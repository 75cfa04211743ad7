/** Streams the rows of a JSON Lines file, whatever state it is in, and reads their fields. */

export * from "./fields.ts";
export * from "./lines.ts";
export * from "./open_file.ts";
export * from "./packed.ts";
export * from "./parse_line.ts";
export * from "./scan.ts";
