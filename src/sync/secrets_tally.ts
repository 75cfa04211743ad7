import { contentHash, oneLine } from "../base/mod.ts";
import {
  CERTAINTIES,
  type Certainty,
  certaintyOf,
  type Doubt,
  doubtOfValue,
  find,
  marker,
  redact,
  revocationPage,
  standsAsMock,
  WORD_WEIGHT,
} from "../redactor/mod.ts";
import type { Origin } from "../scanner/mod.ts";

/** Of each certainty, so that a history full of random ids neither fills the memory nor crowds out a real key. */
export const MAX_SECRETS_LISTED = 10_000;
/** What a file read puts before each line. */
const LINE_NUMBER = /^ *\d+(?:\t|→)/gm;
/** The name that a value is given, if it is that of a credential. */
const NAME_BEFORE = /(?<![\w-])([A-Za-z][A-Za-z_.-]{1,40})\\?["']? ?[:=] ?\\?["']?$/;
const TELLING_NAME = /pass|pwd|secret|token|key|auth|cred/i;
/** A mask shows the ends of a value only if they are at most a quarter of it. */
const MIN_LENGTH_PER_SHOWN = 4;
const MAX_PLACES = 8;
/** The characters shown on each side of a secret. */
const CONTEXT = 60;
const PLACES: Record<NonNullable<Origin["place"]>, string> = {
  prompt: "typed",
  reply: "an agent's text",
  command: "a command",
  call: "a tool call",
  output: "a tool's output",
  read: "the read of",
  edit: "an edit of",
};

/** One distinct value. Nothing here gives the value away. */
export interface ExposedSecret {
  kind: string;
  certainty: Certainty;
  masked: string;
  /** The first name that it was given, such as `DB_PASSWORD`. */
  name?: string;
  /** Why it is only `possible`. */
  doubt?: Doubt;
  /** Where it stood, such as "typed" or "the read of /srv/.env". */
  places: string[];
  /** Where it first stood, or first had a name: its redacted line, and the message if that is known. */
  seen: { sessionId: string; messageUuid?: string; ts: string; line: string };
  revokeAt?: string;
  firstTs: string;
  lastTs: string;
  sessions: string[];
}

interface Sighting extends Pick<ExposedSecret, "kind" | "certainty" | "masked" | "name" | "doubt" | "seen"> {
  first: number;
  last: number;
  /** It stood as a mock when it first appeared. An agent's mock is echoed by later commands, which proves nothing. */
  beganAsMock: boolean;
  /** It was typed or read from a file, and not as a mock. */
  isVouchedFor: boolean;
  places: Set<string>;
  sessions: Set<string>;
}

/** Groups the secrets in texts by value, and keeps only a hash of each. */
export class SecretsTally {
  readonly byHash = new Map<string, Sighting>();
  /** The certainties of which there were too many to list. */
  readonly overflowed = new Set<Certainty>();
  #counts: Record<Certainty, number> = { certain: 0, likely: 0, possible: 0 };

  add(raw: string, sessionId: string, { time, place, file, call }: Origin, rowId?: string): void {
    const unnumbered = place && raw.slice(0, 300).search(LINE_NUMBER) >= 0 ? raw.replace(LINE_NUMBER, "") : raw;
    const { text, secrets } = find(unnumbered, call);
    for (const [at, secret] of secrets.entries()) {
      const { kind, start, end } = secret;
      const value = text.slice(start, end);
      const doubt = doubtOfValue(text, secret);
      const name = secret.name ? redact(structuredClone(secret.name)).slice(0, 40) : nameBefore(text, start);
      // A hash or an id near a word such as "key" is mostly no more than that, unless a call printed it as a secret.
      const isUnnamedId = !name && secret.isNearby && /^(?:0x)?[\da-f-]+$/i.test(value) &&
        (call ?? 0) < WORD_WEIGHT.plain;
      const isMock = standsAsMock(text, secret, file, place === "edit");
      this.#addSighting(contentHash([kind === "private-key" ? keyBody(value) : value], 32), {
        kind,
        certainty: doubt || isUnnamedId ? "possible" : certaintyOf(kind),
        masked: mask(value, kind, certaintyOf(kind)),
        name,
        seen: { sessionId, messageUuid: rowId, ts: new Date(time).toISOString(), line: lineOf(text, secrets, at) },
        doubt,
        first: time,
        last: time,
        beganAsMock: isMock,
        isVouchedFor: !isMock && (place === "prompt" || place === "read"),
        places: new Set(place ? [describePlace(place, file)] : []),
        sessions: new Set([sessionId]),
      });
    }
  }

  /** Adds what another thread found. */
  merge({ byHash, overflowed }: Pick<SecretsTally, "byHash" | "overflowed">): void {
    for (const [hash, sighting] of byHash) this.#addSighting(hash, sighting);
    for (const certainty of overflowed) this.overflowed.add(certainty);
  }

  /** The surest first, of those the named ones, and then the latest. */
  list(): ExposedSecret[] {
    return [...this.byHash].sort(([a, one], [b, other]) => other.last - one.last || (a < b ? -1 : 1))
      .map(([, sighting]) => summed(sighting)).sort((a, b) =>
        rankOf(a.certainty) - rankOf(b.certainty) ||
        Number(a.certainty === "likely") * (Number(!a.name) - Number(!b.name))
      );
  }

  #addSighting(hash: string, sighting: Sighting): void {
    const known = this.byHash.get(hash);
    if (!known) {
      if (++this.#counts[sighting.certainty] > MAX_SECRETS_LISTED) this.overflowed.add(sighting.certainty);
      else this.byHash.set(hash, sighting);
      return;
    }
    const { kind, certainty, masked, doubt, first, beganAsMock, name = known.name } = sighting;
    if (!known.doubt && (doubt || rankOf(certainty) < rankOf(known.certainty))) {
      Object.assign(known, { kind, certainty, masked, doubt });
    }
    if (!sighting.name === !known.name ? first < known.first : sighting.name) known.seen = sighting.seen;
    if (first < known.first) Object.assign(known, { first, beganAsMock, name });
    known.name ??= name;
    known.last = Math.max(known.last, sighting.last);
    known.isVouchedFor ||= sighting.isVouchedFor;
    for (const place of sighting.places) if (known.places.size <= MAX_PLACES) known.places.add(place);
    for (const sessionId of sighting.sessions) known.sessions.add(sessionId);
  }
}

function summed({ first, last, beganAsMock, isVouchedFor, places, sessions, ...facts }: Sighting): ExposedSecret {
  const isMock = beganAsMock && !isVouchedFor;
  const doubt = facts.doubt ?? (isMock ? "mock" : facts.certainty === "possible" ? "unnamed" : undefined);
  const shown = [...places].sort().map((place, at) => at < MAX_PLACES ? place : "more");
  return {
    ...facts,
    certainty: doubt ? "possible" : facts.certainty,
    doubt,
    places: shown.length > 0 ? shown : ["an agent's notes"],
    revokeAt: revocationPage(facts.kind),
    firstTs: new Date(first).toISOString(),
    lastTs: new Date(last).toISOString(),
    sessions: [...sessions].sort(),
  };
}

function describePlace(place: keyof typeof PLACES, file = "a file"): string {
  return place === "read" || place === "edit" ? `${PLACES[place]} ${redact(file).slice(0, 1000)}` : PLACES[place];
}

function rankOf(certainty: Certainty): number {
  return CERTAINTIES.indexOf(certainty);
}

/** The same however the key's lines are broken, escaped, quoted or marked in a diff. */
function keyBody(value: string): string {
  return value.replace(/\\+[nrt]/g, " ").match(/[A-Za-z\d+/]{16,}/g)?.join("").replaceAll("+", "") ?? value;
}

/** Enough to tell a token from its neighbours in a provider's list. Of what a person may have chosen, nothing. */
function mask(value: string, kind: string, certainty: Certainty): string {
  const isGenerated = certainty === "likely"
    ? /^[\w+/=.-]{32,}$/.test(value) && /\d/.test(value)
    : kind !== "private-key";
  const shown = isGenerated ? Math.min(4, Math.floor(value.length / MIN_LENGTH_PER_SHOWN / 2)) : 0;
  return shown > 0 ? `${value.slice(0, shown)}…${value.slice(-shown)}` : "••••••••";
}

function nameBefore(text: string, start: number): string | undefined {
  const name = NAME_BEFORE.exec(text.slice(Math.max(0, start - 50), start).replace(/\\[nrt]/g, " "))?.[1];
  // A copy, since a slice would keep all of its text in memory.
  return name && TELLING_NAME.test(name) ? structuredClone(name) : undefined;
}

/** The line around one of a text's secrets. It ends where the next begins, and shows no other copy of this one. */
function lineOf(text: string, secrets: ReturnType<typeof find>["secrets"], at: number): string {
  const { start, end, kind } = secrets[at];
  const [from, to] = [secrets[at - 1]?.end ?? 0, secrets[at + 1]?.start ?? text.length];
  // A word that is cut might be the rest of a copy.
  const cutWord = start - CONTEXT > from ? /^[^\s"\\]*/ : /^/;
  const lead = text.slice(Math.max(from, start - CONTEXT), start).replace(cutWord, "");
  const tail = text.slice(end, Math.min(to, end + CONTEXT)).replace(end + CONTEXT < to ? /\S*$/ : /$/, "");
  const value = text.slice(start, end);
  const line = `${lead.split("\n").at(-1)}${value}${tail.split("\n")[0]}`.replaceAll(value, marker(kind));
  return structuredClone(oneLine(line));
}
