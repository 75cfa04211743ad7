import { importShard } from "../support/shard.ts";

await importShard(import.meta.url);
