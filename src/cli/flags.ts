import { type Command, InvalidArgumentError } from "commander";
import { type Kind, KINDS } from "../conversation/mod.ts";
import { FILTERS, type FilterValues } from "../search/mod.ts";

function refuse(wanted: string): never {
  throw new InvalidArgumentError(`It takes ${wanted}.`);
}

export function wholeNumber(least: number, most = Infinity): (value: string) => number {
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  return (value) =>
    /^\d{1,15}$/.test(value) && +value >= least && +value <= most ? +value : refuse(`a whole number ${range}`);
}

/** An empty value mostly comes from an unset shell variable, and must not be read as "here" or "everything". */
export function notEmpty(value: string): string {
  return value.trim() ? value : refuse("a value that is not empty");
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Separated by commas, or with the flag given again. */
export function kinds(value: string, earlier: Kind[] = []): Kind[] {
  const named = value.split(",").map((name) => KINDS.find((kind) => kind === name.trim()));
  return [...earlier, ...named.map((kind) => kind ?? refuse(`any of ${KINDS.join(", ")}`))];
}

const FILTER_PARSERS: Record<keyof FilterValues, (value: string, earlier: unknown) => unknown> = {
  kinds: (value, earlier) => kinds(value, earlier as Kind[] | undefined),
  text: notEmpty,
  days: (value) => /^\d*\.?\d+$/.test(value) ? +value : refuse("a number of days"),
};

export function withFilterFlags(command: Command): Command {
  for (const { flag, help, form } of Object.values(FILTERS)) {
    command.option(flag, help[0].toLowerCase() + help.slice(1), FILTER_PARSERS[form]);
  }
  return command;
}

/** The filters, and the words to look for. */
export function withFilters(command: Command): Command {
  return withFilterFlags(command)
    .option("-x, --exact", "every message that holds the words as typed, newest first")
    .argument("[words...]", "what to look for; put -- before words that start with a dash");
}
