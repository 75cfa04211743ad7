import { isObject, parseJson, pathsOf, readText, UserError } from "../base/mod.ts";
import { ADAPTERS, OWN_ROOT, ownRoot, type Root } from "../scanner/mod.ts";
import type { DataWriter } from "./data_writer.ts";
import type { Layout } from "./layout.ts";

const VERSION = 1;

/** The Claude folder, then the folders that the user added. A list that cannot be read is never replaced. */
export function readRoots(layout: Layout): Root[] {
  const text = readText(layout.rootList);
  const list = text === undefined ? { version: VERSION, sources: [] } : parseJson(text);
  const isRoot = (root: unknown): root is Root =>
    isObject(root) && typeof root.name === "string" && root.name !== OWN_ROOT && typeof root.agent === "string" &&
    typeof root.folder === "string" && pathsOf(layout.platform).isAbsolute(root.folder);
  if (!isObject(list) || !Array.isArray(list.sources) || !list.sources.every(isRoot)) {
    throw new UserError(
      `The list of sources, ${layout.rootList}, is damaged. Repair it, or delete it and add them again`,
    );
  }
  const isKnown = (root: Root): boolean => ADAPTERS.some(({ agent }) => agent === root.agent);
  if (Number(list.version) > VERSION || !list.sources.every(isKnown)) {
    throw new UserError(
      `${layout.rootList} names an agent or a form that this claude-remind does not know. Upgrade it`,
    );
  }
  return [ownRoot(layout.configDir), ...list.sources];
}

export function writeRoots(writer: DataWriter, roots: Root[]): void {
  const sources = roots.filter(({ name }) => name !== OWN_ROOT);
  writer.replace(writer.layout.rootList, JSON.stringify({ version: VERSION, sources }, null, 2) + "\n", true);
}
