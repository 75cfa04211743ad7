import type { Readable, Writable } from "node:stream";
import { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import type { CallToolResult, Progress, Tool as ToolListing } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { defuse, messageOf, shorten, UserError, VERSION } from "../base/mod.ts";
import type { History } from "../history.ts";
import { redact } from "../redactor/mod.ts";
import type { Answer } from "../snapshot/mod.ts";
import { MAX_NOTES_LENGTH, toJson } from "./fit.ts";
import { callHookTool, HOOK_TOOL } from "./hook_tool.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import { type Tool, TOOLS } from "./tools.ts";
import { Upkeep, type UpkeepHost } from "./upkeep.ts";

/** How long a call waits for a first build before it answers from what is indexed. */
const PATIENCE_MS = 20_000;
const PROGRESS_MS = 1_000;
/** It copies a reply's JSON into `structuredContent` unless there is one, and then refuses a list there. */
const NEEDS_STRUCTURED_CONTENT = /^gemini-cli/;

export interface ServerHost extends UpkeepHost {
  input: Readable;
  /** Gets protocol only. */
  output: Writable;
}

/** Serves MCP, and returns when the input has ended and every call that was read is answered. */
export async function serve(history: History, host: ServerHost): Promise<void> {
  const { input, output, warn } = host;
  const server = new Server({ name: "claude-remind", version: VERSION }, {
    capabilities: { tools: {} },
    instructions: INSTRUCTIONS,
  });
  const calls = new Set<Promise<unknown>>();
  const track = <T>(call: Promise<T>): Promise<T> => {
    const tracked = call.finally(() => calls.delete(tracked));
    calls.add(tracked);
    return tracked;
  };
  const upkeep = new Upkeep(history, host);

  server.onerror = (error) => warn(plainText(error.message));
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(listing) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    if (params.name === HOOK_TOOL) {
      return track(callHookTool(history, params.arguments ?? {}, (text) => warn(plainText(text))));
    }
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool) {
      const names = TOOLS.map(({ name }) => name).join(", ");
      throw new McpError(ErrorCode.InvalidParams, plainText(`There is no tool "${params.name}". Use one of ${names}`));
    }
    const clientName = server.getClientVersion()?.name;
    const options = { signal, patienceMs: PATIENCE_MS, client: { clientName, meta: params._meta } };
    const progressToken = params._meta?.progressToken;
    const reporting = progressToken === undefined ? undefined : reportProgress(history, (progress) => {
      const params = { progressToken, ...progress };
      sendNotification({ method: "notifications/progress", params }).catch(server.onerror);
    });
    upkeep.noteCall();
    const call = resultOf(tool.run(history, params.arguments ?? {}, options))
      .then((result) => NEEDS_STRUCTURED_CONTENT.test(clientName ?? "") ? { ...result, structuredContent: {} } : result)
      .finally(() => clearInterval(reporting));
    return track(call);
  });

  const inputEnded = new Promise((resolve) => input.once("end", resolve).once("close", resolve));
  const outputBroke = new Promise((resolve) => output.on("error", resolve));
  // The SDK gives up on input that it cannot buffer.
  const closed = new Promise<void>((resolve) => server.onclose = resolve);
  await server.connect(new StdioServerTransport(input, output));
  await Promise.race([outputBroke, closed, inputEnded.then(() => drain(calls, output))]);
  upkeep.stop();
}

/** Tells how far the indexing is that a call waits for, until the timer that it returns is cleared. */
function reportProgress(history: History, send: (progress: Progress) => void): ReturnType<typeof setInterval> {
  let reported = -1;
  return setInterval(() => {
    const { done, total } = history.progress;
    // The protocol wants every figure to be higher than the one before.
    if (done > reported) send({ progress: reported = done, total, message: "Indexing the history" });
  }, PROGRESS_MS);
}

async function drain(calls: Set<Promise<unknown>>, output: Writable): Promise<void> {
  // The SDK starts a call, and sends its result, a few promise steps away from its handler.
  const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 0));
  await pause();
  await Promise.all(calls);
  await pause();
  await new Promise((resolve) => output.write("", resolve));
}

function listing({ name, title, description, schema, readOnly, alwaysLoad }: Tool): ToolListing {
  const { $schema: _, additionalProperties: __, ...inputSchema } = z.toJSONSchema(schema);
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as ToolListing["inputSchema"],
    annotations: { title, readOnlyHint: readOnly, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    ...alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } },
  };
}

/** Notes and errors may quote a query, a path or an id, so they are redacted too. */
function plainText(text: string): string {
  return shorten(defuse(redact(text)).replace(/[\u2028\u2029]/g, " "), MAX_NOTES_LENGTH);
}

async function resultOf(answer: Promise<Answer<unknown>>): Promise<CallToolResult> {
  try {
    const { value, notes } = await answer;
    const remarks = notes.length > 0 ? [plainText(notes.map((note) => note.replace(/[\r\n]+/g, " ")).join("\n"))] : [];
    // The text format is one block, and its notes come first.
    const texts = typeof value === "string"
      ? [[...remarks, defuse(value)].join("\n\n").trim()]
      : [toJson(value), ...remarks];
    return { content: texts.map((text) => ({ type: "text", text })) };
  } catch (error) {
    const advice = error instanceof UserError ? "" : ". If it happens again, run `claude-remind index --rebuild`.";
    return { isError: true, content: [{ type: "text", text: plainText(messageOf(error) + advice) }] };
  }
}
