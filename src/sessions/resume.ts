import path from "node:path";
import { inFolder, readText, UserError } from "../base/mod.ts";
import { canBeEntered } from "../conversation/mod.ts";
import { restoredCopy, resumeInClaude, wasAddedTo } from "../scanner/mod.ts";
import { type Answer, isArchived, resumeOf, type Session, type View } from "../snapshot/mod.ts";
import type { DataWriter } from "../store/mod.ts";

export interface Resumption {
  sessionId: string;
  command: string;
  cwd: string | null;
  gitBranch: string | null;
  shellCommand: string;
}

/** Writes the copy that resumes an archived session, unless one has been added to. Returns its path. */
export function restoreSession(writer: DataWriter, view: View, session: Session): string {
  const file = path.join(writer.layout.restored, `${session.id}.jsonl`);
  const existing = readText(file);
  if (existing && wasAddedTo(existing)) return file;
  const copy = restoredCopy({ id: session.id, cwd: session.cwd, messages: view.reader.messages(session) });
  if (copy !== existing) writer.replace(file, copy, true);
  return file;
}

export function needsRestoring(view: View, session: Session): boolean {
  return session.mains.length > 0 && isArchived(view, session);
}

/** `copy` is the path of the session's restored copy, if it needs one. */
export function resumptionOf(view: View, session: Session, copy: string | undefined): Answer<Resumption> {
  const { id, cwd = null } = session;
  const notes: string[] = [];
  const own = copy ? undefined : resumeOf(view, session);
  const command = copy ? resumeInClaude(copy, view.shell) : own?.command;
  if (own?.caveat) notes.push(own.caveat);
  if (own?.needsFolder && !cwd) notes.push("This works only in the session's folder, which its agent did not record.");
  if (session.mains.length === 0) {
    notes.push("Only subagents' transcripts are known of this session, so its agent may not find it.");
  }
  if (!command) throw new UserError(`No command is known that resumes session ${id}. It can be read all the same`);
  if (copy) {
    notes.push(
      "This session's transcript is gone, so the command resumes a shortened copy in Claude Code: redacted, with long " +
        "output cut and tool calls as text. What you add to it is not redacted in that file.",
    );
  }
  const [folder, fallback] = new Set([session.cwd, session.repository].filter(canBeEntered));
  if (cwd && folder !== cwd) {
    notes.push("A secret was removed from the name of this session's folder, so the command does not change to it.");
  }
  const gitBranch = view.reader.summary(session).branch ?? null;
  const shellCommand = inFolder(folder, command, view.shell, fallback);
  return { value: { sessionId: id, command, cwd, gitBranch, shellCommand }, notes };
}
