import path from "node:path";
import { CLAUDE_CODE } from "./claude/mod.ts";
import { CODEX } from "./codex/mod.ts";
import { COPILOT_CLI } from "./copilot/mod.ts";
import { COWORK } from "./cowork/mod.ts";
import { CURSOR } from "./cursor/mod.ts";
import { GEMINI_CLI } from "./gemini/mod.ts";
import { PI } from "./pi/mod.ts";
import { PROMPT_LOG } from "./prompts/mod.ts";
import { QWEN_CODE } from "./qwen/mod.ts";
import { type Adapter, OWN_ROOT, type Root } from "./adapter.ts";

/** Every agent whose history can be read. */
export const ADAPTERS: Adapter[] = [
  CLAUDE_CODE,
  CODEX,
  GEMINI_CLI,
  COPILOT_CLI,
  CURSOR,
  PI,
  QWEN_CODE,
  COWORK,
  PROMPT_LOG,
];

export function ownRoot(configDir: string): Root {
  return { name: OWN_ROOT, agent: CLAUDE_CODE.agent, folder: configDir };
}

/** A root is made only for an agent in `ADAPTERS`. */
export function adapterOf({ agent }: Root): Adapter {
  return ADAPTERS.find((adapter) => adapter.agent === agent)!;
}

/** The folders in which the search for a root's transcripts starts. */
export function historyFoldersOf(root: Root): string[] {
  return adapterOf(root).historyFolders.map((folder) => path.join(root.folder, folder.split("/")[0].replace("*", ".")));
}

/** The root that a user means by a folder: that folder, unless its source knows of one below it that exists. */
export function rootMeantBy(folder: string, { rootsBelow = [] }: Adapter, exists: (folder: string) => boolean): string {
  return rootsBelow.map((below) => path.join(folder, below)).find(exists) ?? folder;
}

/** Where Claude Code keeps the prompt log of a Claude folder, whether or not it has been added. */
export function promptLogRoot(configDir: string): Root {
  return { name: PROMPT_LOG.agent, agent: PROMPT_LOG.agent, folder: configDir };
}
