import { isObject, parseJson, readText, stringOf, UserError } from "../base/mod.ts";
import type { Alias } from "../conversation/mod.ts";
import { DataWriter } from "./data_writer.ts";
import type { Layout } from "./layout.ts";

const VERSION = 1;

/** The folders that the user declared to be other projects. A list that cannot be read is never replaced. */
export function readAliases({ aliasList: file }: Layout): Alias[] {
  const text = readText(file);
  const list = text === undefined ? { aliases: [] } : parseJson(text);
  if (isObject(list) && Number(list.version) > VERSION) {
    throw new UserError(`${file} was written by a newer claude-remind. Upgrade this one`);
  }
  const isAlias = (it: unknown): it is Alias => isObject(it) && !!stringOf(it.folder) && !!stringOf(it.project);
  if (isObject(list) && Array.isArray(list.aliases) && list.aliases.every(isAlias)) return list.aliases;
  throw new UserError(`The list of aliases, ${file}, is damaged. Repair it, or delete it and add them again`);
}

export function writeAliases(writer: DataWriter, aliases: Alias[]): void {
  writer.replace(writer.layout.aliasList, JSON.stringify({ version: VERSION, aliases }, null, 2) + "\n", true);
}
