// Keeps the whole files that a transcript records, and redacts each edit as it stands in its file.

import { RecentMap } from "../base/mod.ts";
import type { Change, FileVersion, Message } from "../conversation/mod.ts";
import { changesTo, fileAfter, mapEditText, replay, versionIn } from "../conversation/mod.ts";
import { find, redact, redactorWithin, type SecretCounts, weightOfCall, withQuotedSecrets } from "../redactor/mod.ts";
import type { FileEdit, RecordedFile } from "./events.ts";
import type { MessageLog } from "./ingest.ts";

/** A longer file is not stored. */
const FILE_LIMIT = 1_000_000;
/** A file is known from this many messages back. That bounds what is held, and what is read to go on after an append. */
const REACH = 500;
/** So many characters on each side of a fragment are its context, at so many places. */
const CONTEXT = 300, MAX_PLACES = 8;

/** The version to store of a file whose raw text is known. Its name counts: `master.key` holds nothing but a secret. */
export function storedVersion(path: string, raw: string, secrets?: SecretCounts): FileVersion {
  if (raw.length > FILE_LIMIT) return { path, length: raw.length };
  const text = redact(raw, secrets, weightOfCall(path));
  return { path, text, length: text.length, isRough: text !== raw && find(raw).text !== raw || undefined };
}

/** A message that touches a file, and the file after it once that was asked for. */
interface Touch {
  position: number;
  message: Message;
  after?: { text: string | undefined };
}

export class FileKeeper {
  /** The raw text of the last whole reads, by their messages' ids. */
  readonly reads: Map<string, string>;
  /** By path, as far back as `REACH`. */
  #touches = new RecentMap<string, Touch[]>(REACH);
  #readUpTo = 0;

  /** `earlierRead` finds a read from before this reading began. Without it, every read is held. */
  constructor(readonly log: MessageLog, readonly earlierRead?: (id: string) => string | undefined) {
    this.reads = new RecentMap(earlierRead ? REACH : Infinity);
  }

  /** A new call, less what is a secret in the file as it is known so far, or beside a patch's lines of context. */
  redactCall(call: Message, edits: FileEdit[], secrets: SecretCounts): Message {
    const files = new Map<string, string | undefined>();
    const contexts = edits.flatMap(({ path, before = "", after, replay: how }) => {
      const hunks = how.hunks?.map(({ before, after }) => [before.join("\n"), after.join("\n")]);
      const sides = hunks?.flat() ?? [];
      const known = how.how === "write" ? undefined : files.get(path) ?? this.#fileAt(this.log.length, path);
      if (known === undefined) return sides;
      const old = withQuotedSecrets(known, before);
      files.set(path, replay(old, [{ added: after, replay: { ...how, before } }]).text);
      const [gone, come] = [0, 1].map((side) => (hunks ?? [[before, after]]).map((texts) => texts[side]));
      return [...sides, ...old === known ? [] : around(old, gone), ...around(files.get(path)!, come)];
    });
    return redactedWithin(call, contexts, secrets);
  }

  /** Adds to the call at `position` what its result records of its file, or else what the read before it did. */
  record(position: number, { before, after, isRough }: RecordedFile, secrets: SecretCounts): void {
    const call = this.log.at(position);
    const [path, ...others] = [...call.edited ?? [], ...call.read ?? []];
    if (!path || others.length > 0 || call.kind === "command") return;
    const replayed = this.#fileAt(position, path);
    // Claude Code records a file without its Windows line ends.
    const isReplayed = (text?: string): boolean =>
      replayed !== undefined && (text === replayed || text === replayed.replaceAll("\r\n", "\n"));
    const [changes, files]: [Change[], FileVersion[]] = [changesTo(call, path), []];
    const contexts = (file: string, side: (change: Change) => string | undefined): string[] =>
      around(file, changes.map((change) => side(change) ?? ""));
    const near: string[] = [];
    if (after === undefined) {
      const earlier = this.#touchesOf(path).filter((touch) => touch.position < position);
      const last = earlier.findLast(({ message }) => message.edited || message.files);
      const isNeeded = changes.some(({ isWholeFile }) => !isWholeFile) && last &&
        versionIn(last.message, path)?.isInTranscript;
      before = isNeeded ? this.reads.get(last.message.id) ?? this.earlierRead?.(last.message.id) : undefined;
      if (before !== undefined) {
        files.push({ ...storedVersion(path, before), readIn: last!.message.id });
        near.push(...contexts(replay(files[0].text ?? before, changes).text, ({ added }) => added));
      }
    } else if (call.read && !isReplayed(after)) {
      this.reads.set(call.id, after);
      files.push({ path, isInTranscript: true });
    } else {
      const version = isReplayed(after) ? undefined : storedVersion(path, after);
      files.push(version && !isReplayed(version.text) ? version : { path, length: replayed!.length });
      // Where the replay is right, the call was redacted in its context already.
      if (files[0] !== version) before = undefined;
      else if (version.text !== after) near.push(...contexts(after, ({ added }) => added));
    }
    if (isRough) files.push({ ...after !== undefined && files.pop(), path, isRough });
    if (files.length === 0) return;
    near.push(...contexts(before ?? "", ({ replay }) => replay?.before));
    this.log.replace(position, { ...redactedWithin(call, near, secrets), files });
    for (const touch of this.#touchesOf(path)) {
      if (touch.position === position) touch.message = this.log.at(position);
      if (touch.position >= position) touch.after = undefined;
    }
  }

  #touchesOf(path: string): Touch[] {
    const { length } = this.log;
    for (let position = Math.max(this.#readUpTo, length - REACH); position < length; position++) {
      const message = this.log.at(position);
      for (const touched of message.edited ?? message.read ?? []) {
        const earlier = this.#touches.get(touched) ?? [];
        this.#touches.delete(touched);
        this.#touches.set(touched, [...earlier, { position, message }]);
      }
    }
    this.#readUpTo = length;
    const touches = this.#touches.get(path) ?? [];
    if (touches[0]?.position < length - REACH) {
      touches.splice(0, touches.findLastIndex(({ position }) => position < length - REACH) + 1);
      for (const touch of touches) touch.after = undefined;
    }
    return touches;
  }

  /** The file after the message at `position`. */
  #fileAt(position: number, path: string): string | undefined {
    return this.#touchesOf(path).filter((touch) => touch.position <= position).reduce<string | undefined>(
      (file, touch) => (touch.after ??= { text: fileAfter(file, touch.message, path) }).text,
      undefined,
    );
  }
}

function redactedWithin(call: Message, contexts: string[], secrets: SecretCounts): Message {
  const redactor = redactorWithin(contexts, secrets);
  return redactor ? mapEditText(call, redactor) : call;
}

/** The stretches of a file around these fragments. */
function around(file: string, fragments: string[]): string[] {
  return fragments.filter(Boolean).flatMap((fragment) => {
    const found: string[] = [];
    for (let at = -1; found.length < MAX_PLACES && (at = file.indexOf(fragment, at + 1)) >= 0;) {
      const start = file.lastIndexOf("\n", at - CONTEXT) + 1;
      found.push(file.slice(Math.max(start, at - 2 * CONTEXT), at + fragment.length + CONTEXT));
    }
    return found;
  });
}
