import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import readline from "node:readline";
import { Readable } from "node:stream";
import { errorCode, unlessMissing } from "../../src/base/errors.ts";

export interface Folders {
  home: string;
  configDir: string;
  dataDir: string;
}

export interface Result {
  serverInfo?: unknown;
  isError?: boolean;
  content: { text: string }[];
}

/** Runs `work` with a scratch folder, which is removed afterwards. */
export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "claude-remind-"));
  try {
    return await work(folder);
  } finally {
    await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** What keeps the product inside these folders. */
export function envOf({ home, configDir, dataDir }: Folders): Record<string, string> {
  return { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: configDir, CLAUDE_REMIND_DIR: dataDir };
}

/** The product as a child process, spoken to over MCP with as little in between as possible. */
export class RunningServer {
  #child: Deno.ChildProcess;
  #input: WritableStreamDefaultWriter<Uint8Array>;
  #output: AsyncIterator<string>;

  constructor([program, ...args]: string[], folders: Folders, options: Deno.CommandOptions = {}) {
    const env = { ...envOf(folders), ...options.env };
    this.#child = new Deno.Command(program, { ...options, args, env, stdin: "piped", stdout: "piped" }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.#output = readline.createInterface({ input: Readable.from(this.#child.stdout) })[Symbol.asyncIterator]();
  }

  async handshake(): Promise<Result> {
    const clientInfo = { name: "scripts", version: "1" };
    const result = await this.#request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    await this.#send({ method: "notifications/initialized" });
    return result;
  }

  /** The text blocks of a tool's reply on the whole history. */
  async call(name: string, input: object, _meta?: object): Promise<string[]> {
    for (;;) {
      const { isError, content } = await this.#request("tools/call", { name, arguments: input, _meta });
      const texts = content.map(({ text }) => text);
      if (isError) throw new Error(`${name} failed: ${texts[0]}`);
      if (!texts[1]?.includes("still indexing")) return texts;
    }
  }

  search(input: object): Promise<string[]> {
    return this.call("remind_search", input);
  }

  /** A search as Claude Code makes it: the call has just been appended to the caller's transcript, and carries its id. */
  searchFrom(transcript: string, input: object): Promise<string[]> {
    const id = `toolu_${crypto.randomUUID()}`;
    const blocks = [{ type: "text", text: "Let me look." }, {
      type: "tool_use",
      id,
      name: "mcp__remind__remind_search",
      input,
    }];
    const rows = blocks.map((block) => ({
      type: "assistant",
      uuid: crypto.randomUUID(),
      timestamp: new Date(),
      message: { content: [block] },
    }));
    fs.appendFileSync(transcript, rows.map((row) => `\n${JSON.stringify(row)}`).join("") + "\n");
    return this.call("remind_search", input, { "claudecode/toolUseId": id });
  }

  /** Its resident memory, at its peak or now. Known on Linux only. */
  megabytes(when: "peak" | "now"): number | undefined {
    const status = process.platform === "linux" &&
      unlessMissing(() => fs.readFileSync(`/proc/${this.#child.pid}/status`, "utf8"));
    return status ? Number((when === "peak" ? /VmHWM:\s+(\d+)/ : /VmRSS:\s+(\d+)/).exec(status)![1]) / 1024 : undefined;
  }

  /** The memory that it and its child processes hold now, with the pages that they share counted once. Linux only. */
  megabytesWithChildren(): number | undefined {
    const read = (file: string): string => unlessMissing(() => fs.readFileSync(`/proc/${file}`, "utf8")) ?? "";
    const { pid } = this.#child;
    const kilobytes = (pid: string | number, field: string): number => {
      try {
        return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(read(`${pid}/status`))?.[1] ?? 0);
      } catch (error) {
        if (errorCode(error) === "ESRCH") return 0;
        throw error;
      }
    };
    const children = read(`${pid}/task/${pid}/children`).split(" ").filter(Boolean);
    return children.reduce((sum, child) => sum + kilobytes(child, "RssAnon"), kilobytes(pid, "VmRSS")) / 1024 ||
      undefined;
  }

  /** Returns the exit code. */
  async stop(): Promise<number> {
    await this.#input.close();
    return (await this.#child.status).code;
  }

  #send(message: object): Promise<void> {
    return this.#input.write(new TextEncoder().encode(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n"));
  }

  async #request(method: string, params: object): Promise<Result> {
    await this.#send({ id: method, method, params });
    const { done, value } = await this.#output.next();
    const result = done ? undefined : JSON.parse(value).result;
    if (!result) throw new Error(`The server did not answer ${method}: ${value ?? "it ended"}`);
    return result;
  }
}
