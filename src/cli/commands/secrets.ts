import { counted, groupBy, listed } from "../../base/mod.ts";
import { CERTAINTIES, type Certainty } from "../../redactor/mod.ts";
import type { SecretsAudit } from "../../sessions/mod.ts";
import type { Answer } from "../../snapshot/mod.ts";
import type { ExposedSecret } from "../../sync/mod.ts";
import type { Context, Report } from "../context.ts";
import { printableLine } from "../printable.ts";
import { localDay, type Screen, shortMessageId, withProgress, wrap } from "../terminal/mod.ts";

const HEADINGS: Record<Certainty, string> = {
  certain: "Credentials, by their own shape",
  likely: "Likely secrets, by the name or place they stand at",
  possible: "In doubt: examples, mocks, expired tokens and unnamed random strings",
};
const SESSIONS_SHOWN = 3;

type ShortId = (sessionId: string) => string;

export async function secrets(context: Context): Promise<Report> {
  // The index tells which session a file belongs to.
  await context.history.refresh();
  const progress = { done: 0, total: 0 };
  const audit = (): Promise<Answer<SecretsAudit>> => context.history.secrets(progress);
  const { value, notes } = await withProgress(context, audit, { label: "Reading", progress });
  const shortId: ShortId = (id) => context.history.shortId(id);
  return { value: value.secrets, notes, lines: (screen) => auditLines(value, shortId, screen) };
}

function auditLines({ secrets, transcripts }: SecretsAudit, shortId: ShortId, screen: Screen): string[] {
  const { columns, style } = screen;
  const searched = counted(transcripts, "transcript");
  if (secrets.length === 0) return [`No secret was found in ${searched}.`];
  const groups = groupBy(secrets, ({ certainty }) => certainty);
  const lines = CERTAINTIES.flatMap((certainty) => {
    const all = groups.get(certainty);
    if (!all) return [];
    if (certainty === "possible" && columns < Infinity) return [...wrap(folded(all), columns).map(style.dim), ""];
    return [style.bold(HEADINGS[certainty]), ...all.flatMap((secret) => secretLines(secret, shortId, screen)), ""];
  });
  const counts = CERTAINTIES.map((certainty) => `${groups.get(certainty)?.length ?? 0} ${certainty}`).join(", ");
  const advice = secrets[0].certainty === "possible"
    ? "None seems to need rotating."
    : "Rotate the certain and likely ones: the transcripts still hold them.";
  return [...lines, ...wrap(`${counts}, in ${searched}. ${advice}`, columns)];
}

/** A terminal gets only a count of those in doubt, so that the others stay in sight. */
function folded(doubted: ExposedSecret[]): string {
  const counts = [...groupBy(doubted, ({ doubt }) => doubt)].map(([doubt, all]) => `${all.length} ${doubt}`);
  return `In doubt: ${counts.join(", ")}. A pipe or --json lists them.`;
}

function secretLines(secret: ExposedSecret, shortId: ShortId, { columns, style, shell }: Screen): string[] {
  const { kind, masked, name, doubt, places, seen, revokeAt, firstTs, lastTs, sessions } = secret;
  const days = [...new Set([localDay(firstTs), localDay(lastTs)])].join(" to ");
  const ids = listed(sessions.map(shortId), columns < Infinity ? SESSIONS_SHOWN : Infinity);
  const where = [shortId(seen.sessionId), ...seen.messageUuid ? [shortMessageId(seen.messageUuid, shell)] : []].join(
    " ",
  );
  const details = [
    `${where}: ${seen.line}`,
    `${days} · ${ids}`,
    places.join(", "),
    ...revokeAt && !doubt ? [`Revoke at ${revokeAt}`] : [],
  ];
  return [
    `  ${style.cyan(kind)}  ${printableLine(masked)}${name ? `  ${name}` : ""}${doubt ? `  (${doubt})` : ""}`,
    ...details.flatMap((detail) => wrap(printableLine(detail), columns - 4)).map((line) => `    ${style.dim(line)}`),
  ];
}
