import { createHash } from "node:crypto";
import template from "../server.json" with { type: "json" };
import { VERSION } from "../src/base/version.ts";

/** The checkout's `server.json`, with what only a release knows: its `owner/name` on GitHub, and its bundle's hash. */
export function registryEntry(repository: string, bundle: Uint8Array): typeof template {
  const identifier = `https://github.com/${repository}/releases/download/v${VERSION}/claude-remind.mcpb`;
  const fileSha256 = createHash("sha256").update(bundle).digest("hex");
  const name = template.name.replace("OWNER", repository.split("/")[0]);
  return { ...template, name, version: VERSION, packages: [{ ...template.packages[0], identifier, fileSha256 }] };
}
