import { lastName, localDate, oneLine, shorten } from "../base/mod.ts";
import { type Message, nameOf } from "../conversation/mod.ts";
import { OWN_ROOT } from "../scanner/mod.ts";
import { type Corpus, isArchived, Outline, type Session, shortMessageId, type View } from "../snapshot/mod.ts";

const NAME_LENGTH = 60;
/** All that some reader takes for the end of a line. */
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** Recalled text with its later lines indented, so that none can pass for a heading or a message. */
export function indented(text: string): string {
  return text.trimEnd().split(LINE_BREAK).map((line, at) => at > 0 && line ? `  ${line}` : line).join("\n");
}

interface HeadingFacts {
  /** By default, those of the session's last message. */
  ts?: string;
  branch?: string | null;
  marks?: string[];
  /** For a session in a log, which has said its date and project already. */
  name?: string;
}

type Labelled = Pick<Message, "id" | "kind" | "rewound">;

/** The lines that every reply in the text format is made of. Each id in them works in the other tools. */
export class TextWriter {
  #shortIds = new Map<string, string>();

  constructor(readonly view: View, readonly corpus: Corpus) {}

  /** `## 9a7041c1 2026-03-02 shop (main) Make the migration test pass (codex, archived)` */
  heading(session: Session, { ts = session.lastTs, branch, marks = [], name }: HeadingFacts = {}): string {
    const { view } = this;
    const summary = view.reader.summary(session);
    const time = Date.parse(ts);
    branch ??= summary.branch;
    const all = [session.source !== OWN_ROOT && session.source, isArchived(view, session) && "archived", ...marks];
    const facts = [
      view.catalog.shortId(session.id),
      !name && time && localDate(time),
      !name && lastName(session.repository ?? ""),
      branch && branch !== "HEAD" && `(${branch})`,
      name ?? // Round brackets at the end of a heading hold its marks.
        shorten(oneLine(nameOf(summary)), NAME_LENGTH).replace(/\(([^()]*)\)$/, "[$1]"),
      all.some(Boolean) && `(${all.filter(Boolean).join(", ")})`,
    ];
    return `## ${oneLine(facts.filter(Boolean).join(" "))}`;
  }

  /** A heading's mark for the pull request that a message's work went into, if there is one. */
  pullRequestMark(session: Session, passage: number): string[] {
    const address = new Outline(this.view, this.corpus, session).pullRequestAfter(passage);
    return address ? [`PR ${lastName(address)}`] : [];
  }

  /** `77a82bda error: connect ECONNREFUSED`. A prompt is labelled `user`. */
  message(session: Session, { id, kind, rewound }: Labelled, text: string, marks: string[] = []): string {
    const all = rewound ? [...marks, "rewound"] : marks;
    const label = (kind === "prompt" ? "user" : kind) + (all.length > 0 ? ` (${all.join(", ")})` : "");
    return `${this.messageId(session, id)} ${label}: ${indented(text)}`;
  }

  /** `9a7041c1 77a82bda`: a message outside its session's heading. */
  reference(sessionId: string, messageId: string): string {
    const { catalog } = this.view;
    return `${catalog.shortId(sessionId)} ${this.messageId(catalog.resolve(sessionId), messageId)}`;
  }

  messageId(session: Session, id: string): string {
    const key = `${session.id} ${id}`;
    if (!this.#shortIds.has(key)) this.#shortIds.set(key, oneLine(shortMessageId(this.view, this.corpus, session, id)));
    return this.#shortIds.get(key)!;
  }
}
