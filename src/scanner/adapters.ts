import path from "node:path";
import { isWithin, namesIn, unlessUnreadable } from "../base/mod.ts";
import type { Settings } from "../config.ts";
import { type Adapter, OWN_ROOT, type Root } from "./adapter.ts";
import * as agents from "./agents.ts";

export const ADAPTERS: Adapter[] = Object.values(agents);

export function ownRoot(configDir: string): Root {
  return { name: OWN_ROOT, agent: agents.CLAUDE_CODE.agent, folder: configDir };
}

/** A root is made only for an agent in `ADAPTERS`. */
export function adapterOf({ agent }: Root): Adapter {
  return ADAPTERS.find((adapter) => adapter.agent === agent)!;
}

/** The folders in which the search for a root's transcripts starts. */
export function historyFoldersOf(root: Root): string[] {
  const tops = new Set(adapterOf(root).historyFolders.map((folder) => folder.split("/")[0].replace("*", ".")));
  return [...tops].map((top) => path.join(root.folder, top));
}

/** The root that a user means by a folder: that folder, unless its source knows of one below it that exists. */
export function rootMeantBy(folder: string, { rootsBelow = [] }: Adapter, exists: (folder: string) => boolean): string {
  return rootsBelow.map((below) => path.join(folder, below)).find(exists) ?? folder;
}

/** Where Claude Code keeps the prompt log of a Claude folder, whether or not it has been added. */
export function promptLogRoot(configDir: string): Root {
  return { name: agents.PROMPT_LOG.agent, agent: agents.PROMPT_LOG.agent, folder: configDir };
}

/** Undefined without a home folder. What the sandbox may not list, it knows by the paths that it was `granted`. */
export function usualFolderOf(adapter: Adapter, settings: Settings, granted: string[] = []): string | undefined {
  const seenIn = (folder: string): string[] =>
    unlessUnreadable(() => namesIn(folder)) ??
      granted.filter((it) => isWithin(it, folder)).map((it) => path.relative(folder, it).split(path.sep)[0]);
  return settings.home && adapter.usualFolder({ ...settings, home: settings.home }, seenIn);
}
