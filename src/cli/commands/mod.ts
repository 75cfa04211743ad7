import { Argument, Command, CommanderError, Option } from "commander";
import { UserError, VERSION } from "../../base/mod.ts";
import { ADAPTERS } from "../../scanner/mod.ts";
import { DEFAULT_LIMIT, MAX_HITS, SNIPPET_LENGTHS } from "../../search/mod.ts";
import { type Context, EXIT, type Report } from "../context.ts";
import { kinds, notEmpty, repeated, wholeNumber, withFilterFlags, withFilters } from "../flags.ts";
import { printReport, withProgress } from "../terminal/mod.ts";
import { alias } from "./alias.ts";
import { COMPLETION_SCRIPTS, completions } from "./completions.ts";
import { forget } from "./forget.ts";
import { recover } from "./recover.ts";
import { resume } from "./resume.ts";
import { search } from "./search.ts";
import { secrets } from "./secrets.ts";
import { session } from "./session.ts";
import { sources, sourcesAdd, sourcesRemove } from "./sources.ts";
import { stats } from "./stats.ts";
import { index, status } from "./status.ts";
import { brief, lessons, log } from "./work.ts";

const SESSION = "a session's id, the start of it, or last";
const EPILOGUE = `
Examples:
  claude-remind search connection refused --since-days 30 --project .
  eval "$(claude-remind pick)"

Exit codes: 0 success, 1 nothing found or chosen, 2 trouble.`;

/** Reads the arguments, runs the command that they name, and gives its exit code. */
export async function runProgram(context: Context): Promise<number> {
  const { args } = context.host;
  let code = EXIT.success;
  const program = defineProgram(context, (result) => void (code = result));
  try {
    await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw new UserError(usageFault(error, args), { cause: error });
  }
  return code;
}

function usageFault({ code, message }: CommanderError, args: string[]): string {
  if (code === "commander.help") return "Name one of the commands that claude-remind --help lists";
  const [, fault, suggestion] = /^([^]*?)\.?(?:\n\((Did you mean .*)\))?$/.exec(
    message.replace(/^error: (.)/, (_, first) => first.toUpperCase()),
  )!;
  const takesWords = code === "commander.unknownOption" && ["search", "pick"].includes(args[0]);
  return `${fault}. ${suggestion ?? (takesWords ? "To search for it, put -- before the words" : "See --help")}`;
}

/** Runs a command. It gets the command's arguments and then its flags, as Commander has parsed them. */
type Handler<Args extends unknown[]> = (context: Context, ...args: Args) => Promise<Report>;

/** For a command that is rare or needs a library, so that the others start without its code. */
function onDemand<Args extends unknown[]>(load: () => Promise<Handler<Args>>): Handler<Args> {
  return async (...args) => (await load())(...args);
}

function defineProgram(context: Context, finish: (code: number) => void): Command {
  const { host, streams } = context;
  const helpWidth = (): number => host.stdout.isTTY && host.stdout.columns || 80;
  const program = new Command("claude-remind")
    .description("Search, read and resume earlier sessions of Claude Code and other agents.")
    .version(VERSION, "-V, --version", "print the version")
    .helpOption("-h, --help", "print help")
    .helpCommand("help [command]", "print a command's help")
    .enablePositionalOptions()
    .addHelpText("after", EPILOGUE)
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage()}`.replace(" [options]", "") })
    .exitOverride()
    // Commander's defaults read `process`, and variables that the sandbox hides. Its errors are thrown, and told once.
    .configureOutput({
      writeOut: (text) => streams.out(text),
      writeErr: () => {},
      getOutHelpWidth: helpWidth,
      getErrHelpWidth: helpWidth,
      getOutHasColors: () => false,
      getErrHasColors: () => false,
    });
  const action = <Args extends unknown[]>(handler: Handler<Args>) =>
    async function (this: Command, ...args: Args): Promise<void> {
      const report = await withProgress(context, () => handler(context, ...args));
      printReport(context, report, this.optsWithGlobals().json);
      finish(report.isEmpty ? EXIT.nothing : EXIT.success);
    };
  const printing = (name: string, description: string, parent = program): Command =>
    parent.command(name).description(description).option("--json", "print JSON");
  const aboutSession = (name: string, description: string): Command =>
    printing(name, description).argument("<session>", SESSION);

  const hits = `hits to show, up to ${MAX_HITS}; default ${DEFAULT_LIMIT}`;
  const formats = [...Object.keys(SNIPPET_LENGTHS), "text"];
  withFilters(printing("search", "search the history, or list the newest sessions"))
    .option("-n, --limit <count>", hits, wholeNumber(1, MAX_HITS))
    .option("--also <wording>", "another wording of the same need; may be repeated", repeated)
    .option("--timeline", "tell the sessions on the subject, oldest first")
    .option("--explain", "tell why each hit stands where it does")
    .option("--offset <count>", "hits to skip", wholeNumber(0))
    .addOption(new Option("--format <format>", "by default, one screen; for a pipe, detailed").choices(formats))
    .action(action(search));
  withFilters(printing("pick", "search as you type, then read or resume"))
    .action(action(onDemand(async () => (await import("./pick.ts")).pick)));
  const raw = new Option("--raw", "only the text of [message], or the file that it wrote");
  aboutSession("show", "read a conversation, or one message in it")
    .argument("[message]", "a message's id, or the start of it")
    .option("--subagent <message>", "the thread of the subagent that has this message", notEmpty)
    .option("--tail <count>", "only the last messages", wholeNumber(1))
    .option("-C, --context <count>", "messages on each side of [message]; default 2", wholeNumber(0))
    .option("-k, --kind <kinds>", "only messages of these kinds; prompt gives an outline", kinds)
    .option("-q, --query <words>", "only the parts of [message], or the messages, that match", notEmpty)
    .addOption(raw.conflicts(["json", "tail", "context", "kind", "subagent", "query"]))
    .action(action(onDemand(async () => (await import("./show.ts")).show)));
  program.command("export").description("print a conversation as Markdown or HTML")
    .argument("<session>", SESSION)
    .addOption(new Option("--format <format>", "what to print").choices(["markdown", "html"]).default("markdown"))
    .option("-k, --kind <kinds>", "only messages of these kinds, such as prompt,reply", kinds)
    .action(action(onDemand(async () => (await import("./export.ts")).exportSession)));
  printing("brief", "tell all that is needed to carry a session or a project on").argument("[session]", SESSION)
    .option("-p, --project <folder>", "where this project stands, in place of a session", notEmpty)
    .action(action(brief));
  withFilters(printing("log", "list the work by day, that on a subject, or a file's changes"))
    .option("-n, --limit <count>", "sessions or changes to show", wholeNumber(1))
    .option("--offset <count>", "how many to skip", wholeNumber(0))
    .action(action(log));
  printing("restore", "print a file as the sessions left it, or list a folder's files")
    .argument("<path>", "its path, or the end of that; a folder's ends with a slash", notEmpty)
    .addOption(new Option("--tar", "write the folder's files to stdout as a tar archive").conflicts("json"))
    .option("--session, --session-id <id>", "only what this session wrote", notEmpty)
    .option("--until <time>", "as it was then", notEmpty)
    .action(action(onDemand(async () => (await import("./restore.ts")).restore)));
  aboutSession("session", "sum up a session").action(action(session));
  aboutSession("resume", "print the shell command that reopens a session").action(action(resume));
  withFilterFlags(printing("lessons", "list recurring failures and your corrections, as evidence for CLAUDE.md"))
    .action(action(lessons));
  printing("stats", "list projects and sources, with a calendar").action(action(stats));
  printing("secrets", "list the credentials that lie in the transcripts").action(action(secrets));
  printing("status", "tell what is indexed, and where").action(action(status));
  printing("index", "bring the index up to date")
    .option("--rebuild", "make it anew; archived sessions are kept")
    .action(action(index));
  printing("forget", "erase a session or a project, and keep it out")
    .argument("[session]", SESSION)
    .option("-p, --project <folder>", "every session that started in or beneath it", notEmpty)
    .option("-y, --yes", "do not ask")
    .option("--undo", "let it be indexed again")
    .action(action(forget));
  printing("alias", "take a renamed folder or another clone as a project, or list those")
    .argument("[folder]", "the former or other folder", notEmpty)
    .argument("[project]", "the project's folder, or its name", notEmpty)
    .option("--undo", "let [folder] be a project of its own again")
    .action(action(alias));
  printing("recover", "list the sessions that went missing, or keep them")
    .argument("[session]", SESSION)
    .option("--all", "keep every one")
    .action(action(recover));
  const sourceCommands = printing("sources", "list, add or remove other agents' and machines' histories")
    .action(action(sources));
  printing("add", "read another history too", sourceCommands)
    .addArgument(new Argument("<agent>").choices(ADAPTERS.map(({ agent }) => agent)))
    .argument("[folder]", "the agent's own folder; by default its usual one", notEmpty)
    .option("--name <name>", "what to call it; by default the agent's name")
    .action(action(sourcesAdd));
  printing("remove", "stop reading it, and erase its live sessions' stored text", sourceCommands)
    .argument("<name>", "as sources lists it")
    .action(action(sourcesRemove));
  program.command("completions").description("print the script that completes commands in a shell")
    .addArgument(new Argument("<shell>").choices(Object.keys(COMPLETION_SCRIPTS)))
    .argument("[words...]", "used by the script: the command line to complete")
    .usage("<shell>")
    .action((shell, words) => finish(completions(context, program, shell, words)));
  program.command("serve").description("serve MCP; the default when stdin is a pipe")
    .action(async () => finish(await (await import("./serve.ts")).serve(context)));
  program.command("hook").description("answer Claude Code's hook events")
    .action(async () => finish(await (await import("./hook.ts")).hook(context)));
  return program;
}
