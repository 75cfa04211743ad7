/** GitHub Copilot CLI. */

export { COPILOT_CLI } from "./adapter.ts";
