import { stripEscapes, stripSpelledEscapes } from "./escapes.ts";
import { findSecrets, type Secret } from "./find_secrets.ts";
import { marker } from "./marker.ts";

/** Changes whenever `redact` may give another result, so that stored text can be redacted again. */
export const RULES_VERSION: number = 8;

const MAX_PASSES = 8;

/** Secrets that were removed, by kind. */
export type SecretCounts = Record<string, number>;

/**
 * Strips terminal escapes, then replaces each secret value by `[REDACTED:<kind>]`. Idempotent and linear in time.
 * What this call removed is added to `counts`, by kind; a marker that the text already held is not.
 * For the output of a call, `call` is its `weightOfCall`.
 */
export function redact(text: string, counts?: SecretCounts, call = 0): string {
  let current = text;
  // A marker changes what stands beside its neighbours, so the result is the first text that a pass leaves alone.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const found = find(current, call);
    if (found.secrets.length === 0) return found.text;
    if (counts) { for (const { kind } of found.secrets) counts[kind] = (counts[kind] ?? 0) + 1; }
    current = withMarkers(found);
  }
  // Only text built to uncover one more secret with every pass gets here. None of it can be trusted.
  return marker("unsettled-text");
}

interface Found {
  /** The text that the spans refer to. It has lost its terminal escapes. */
  readonly text: string;
  readonly secrets: readonly Secret[];
}

/** The kinds and spans of the secrets. Escapes that are spelled out, as in source code, stay unless they hide one. */
export function find(raw: string, call = 0): Found {
  const text = stripEscapes(raw);
  const plain = { text, secrets: findSecrets(text, call) };
  const uncoloured = stripSpelledEscapes(text);
  if (uncoloured === text) return plain;
  const uncovered = { text: uncoloured, secrets: findSecrets(uncoloured, call) };
  const isSame = uncovered.secrets.length === 0 || withMarkers(uncovered) === stripSpelledEscapes(withMarkers(plain));
  return isSame ? plain : uncovered;
}

function withMarkers({ text, secrets }: Found): string {
  let result = "";
  let copied = 0;
  for (const { start, end, kind } of secrets) {
    result += text.slice(copied, start) + marker(kind);
    copied = end;
  }
  return result + text.slice(copied);
}
