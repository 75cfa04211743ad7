import "./deno_env.ts";
import { type Job, type JobMessage, serveJob } from "../indexer/jobs.ts";
import type { WorkerScope } from "./deno_protocol.ts";

const parent = self as unknown as WorkerScope<Job, JobMessage>;

parent.onmessage = ({ data }) => serveJob(data, (message) => parent.postMessage(message));
