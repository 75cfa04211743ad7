import { packTar } from "modern-tar";
import { UserError } from "../../base/mod.ts";
import type { RestoreRequest } from "../../work/mod.ts";
import type { Context, Report } from "../context.ts";
import { absoluteFolder } from "../folders.ts";
import { printableLine } from "../printable.ts";

type Flags = Omit<RestoreRequest, "path"> & { tar?: boolean };

export async function restore(context: Context, path: string, { tar, ...flags }: Flags): Promise<Report> {
  const request = { ...flags, path, absolutePath: context.host.cwd && absoluteFolder(context, path) };
  if (!tar && !/(?:[\\/]|^\.\.?)$/.test(path)) {
    const { value: file, notes } = await context.history.restore(request);
    return { value: file ? { ...file, warnings: notes } : null, exactText: file?.content, notes, isEmpty: !file };
  }
  if (tar && context.host.stdout.isTTY) throw new UserError("A tar archive is not for a terminal. Add: > files.tar");
  const { value: files, notes } = await context.history.restoreFolder(request);
  const report = { notes, isEmpty: files.length === 0 };
  if (!tar) return { ...report, value: files, lines: () => files.map(({ name }) => printableLine(name)) };
  const entries = files.map(({ name, content, ts }) => {
    const body = Buffer.from(content);
    return { header: { name, size: body.length, mtime: new Date(ts), mode: 0o644 }, body };
  });
  if (files.length > 0) context.streams.out(await packTar(entries));
  return report;
}
