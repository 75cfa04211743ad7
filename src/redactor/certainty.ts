/** Grades a secret for the audit. Redaction removes a doubtful value all the same. */

import { Buffer } from "node:buffer";
import { isObject, parseJson } from "../base/mod.ts";
import type { Secret } from "./find_secrets.ts";
import { holdsNoise, looksRandom, looksWritten } from "./randomness.ts";
import { before, RANDOM } from "./rule.ts";
import { PROVIDER_RULES } from "./rules/providers.ts";

/** From the surest: known by its own shape, by the name or place that it stands at, or in doubt. */
export const CERTAINTIES = ["certain", "likely", "possible"] as const;

export type Certainty = typeof CERTAINTIES[number];
/** Why a value is only `possible`. */
export type Doubt = "unnamed" | "short-lived" | "expired" | "malformed" | "example" | "stock" | "mock";

/** The least length of a whole token, for the providers that are quoted most. */
const MIN_LENGTHS: Record<string, number> = {
  "anthropic-key": 48,
  "openai-key": 48,
  "github-token": 40,
  "google-api-key": 39,
  "stripe-key": 32,
  "slack-token": 40,
  "private-key": 42,
};
const TYPED_AT_RANDOM = /abcdef|[0a]?123456|a1b2c3|abc123|qwerty|deadbeef|([^A])\1{7}/i;
/** The starts of the keys in the manuals of Stripe, Azurite, the Cosmos DB emulator, Hardhat and OAuth. */
const DOCUMENTED = /4eC39HqLyj|Eby8vdM02x|C2y6yDjf5\/|ac0974bec39a|59c6995e998f|2YotnFZFEj|tGzv3JOkF0|SlAV32hkKG/;
const STOCK =
  /^(?:.{1,5}|(?:my|super|top|the)?[-_]?(?:p[a@4][s$5]{2}(?:w[o0]?r?[do]{0,2})?|s[e3]cr[e3]t|admin|root|guest|user|hunter|letmein|welcome|mysql|postgres|redis|minio(?:admin)?|rabbitmq|keycloak|elastic|grafana|neo4j|correct.horse.*)[\d!@#_-]*)$/i;
const MOCK_VALUE =
  /(?:^|[^a-z])(?:test|mock|demo|dev|local|foo|bar|wrong|invalid|expired|stale|bad|not)(?![a-z])|secret|passw|token/i;
const MOCK_WORD = /(?:mock|fake|dummy|stub|fixture|example|sample)(?!\.(?:com|org|net))|\be\.g\./i;
const MOCK_FILE = /(?:^|[/\\_.-])(?:tests?|specs?|mocks?|fixtures?|testdata|examples?|samples?)(?:[/\\_.]|$)/i;

/** How sure it is that what a rule of this kind found is a credential, if there is no doubt about the value. */
export function certaintyOf(kind: string): Certainty {
  if (kind === RANDOM) return "possible";
  return kind === "private-key" || PROVIDER_RULES.some((rule) => rule.kind === kind) ? "certain" : "likely";
}

/** What speaks against a value, wherever it stands. */
export function doubtOfValue(text: string, { start, end, kind }: Secret): Doubt | undefined {
  const value = text.slice(start, Math.min(end, start + 8192));
  if (kind === "jwt") return doubtOfJwt(value);
  if (DOCUMENTED.test(value) || (kind !== "private-key" && TYPED_AT_RANDOM.test(value))) return "example";
  if (certaintyOf(kind) === "certain") {
    const isCutShort = /^(?:\.{3}|…)/.test(text.slice(end, end + 3)) && value.length < 40;
    const isWhole = value.length >= (MIN_LENGTHS[kind] ?? 0) && holdsNoise(value, 0, value.length);
    return isWhole && !isCutShort ? undefined : "malformed";
  }
  const lead = before(text, start, 40);
  if (kind === "url-signature" || /[cx]srf[^\n;&]*$/i.test(lead)) return "short-lived";
  const password = kind === "basic-auth" ? Buffer.from(value, "base64").toString().replace(/^[^:]*:/, "") : value;
  if (STOCK.test(password)) return "stock";
  // No service issues a token made of words, and a lone word in quotes is what tests log in with.
  const isMadeUp = looksWritten(password) &&
    (/(?:token|key)\W{1,6}$/i.test(lead) || (/["']$/.test(lead) && /^[a-z]+$/.test(password)));
  return isMadeUp || (MOCK_VALUE.test(password) && !looksRandom(password)) ? "mock" : undefined;
}

function doubtOfJwt(token: string): Doubt | undefined {
  const [, payload = "", signature = "", ...encrypted] = token.split(".");
  if (encrypted.length === 2) return undefined;
  const claims = parseJson(Buffer.from(payload, "base64url").toString());
  if (!isObject(claims) || signature.length < 32) return "malformed";
  if (typeof claims.exp === "number" && claims.exp * 1000 < Date.now()) return "expired";
  return claims.sub === "1234567890" || claims.iss === "supabase-demo" ? "example" : undefined;
}

/**
 * Whether the line or the file says that the value is made up. People do leave real tokens in tests, so a provider's
 * token is not doubted for its file if that was only read.
 */
export function standsAsMock(text: string, { start, kind }: Secret, file = "", isWritten = false): boolean {
  if (MOCK_WORD.test(before(text, start, 80).split("\n").at(-1)!)) return true;
  return MOCK_FILE.test(file.split(/[/\\]/).slice(-3).join("/")) && (isWritten || certaintyOf(kind) !== "certain");
}
