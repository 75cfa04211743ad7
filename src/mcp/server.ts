import type { Readable, Writable } from "node:stream";
import { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type ProgressNotification,
  type ProgressToken,
  type Tool as ToolListing,
} from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { defuse, messageOf, shorten, UserError, VERSION } from "../base/mod.ts";
import type { History } from "../history.ts";
import { redact } from "../redactor/mod.ts";
import type { CallOptions } from "../answerer.ts";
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
    const stopReporting = reportProgress(
      history,
      params._meta?.progressToken,
      (params) => sendNotification({ method: "notifications/progress", params }).catch(server.onerror),
    );
    upkeep.noteCall();
    const call = callTool(tool, history, params.arguments ?? {}, options)
      .then((result) => NEEDS_STRUCTURED_CONTENT.test(clientName ?? "") ? { ...result, structuredContent: {} } : result)
      .finally(stopReporting);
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

/** Tells a client that asked for it how far the indexing is that its call waits for. Returns the way to stop. */
function reportProgress(
  history: History,
  progressToken: ProgressToken | undefined,
  send: (params: ProgressNotification["params"]) => void,
): () => void {
  if (progressToken === undefined) return () => {};
  let reported = -1;
  const timer = setInterval(() => {
    const { done, total } = history.progress;
    // The protocol wants every figure to be higher than the one before.
    if (done > reported) send({ progressToken, progress: reported = done, total, message: "Indexing the history" });
  }, PROGRESS_MS);
  return () => clearInterval(timer);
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

async function callTool(
  tool: Tool,
  history: History,
  input: Record<string, unknown>,
  options: CallOptions,
): Promise<CallToolResult> {
  try {
    const { value, notes } = await tool.run(history, input, options);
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
