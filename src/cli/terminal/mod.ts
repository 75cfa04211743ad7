/** Text for a terminal or a pipe. */

export * from "./calendar.ts";
export * from "./columns.ts";
export * from "./full_screen.ts";
export * from "./hit_lines.ts";
export * from "./keys.ts";
export * from "./overview.ts";
export * from "./progress.ts";
export * from "./screen.ts";
export * from "./session_lines.ts";
export * from "./style.ts";
export * from "./wording.ts";
