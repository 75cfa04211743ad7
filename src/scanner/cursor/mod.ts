/** Cursor: its editor and its CLI. */

export { CURSOR } from "./adapter.ts";
