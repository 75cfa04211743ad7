// The steps that read or changed some files, in every session.

import { compareText, groupBy, pathFrom, portablePath } from "../base/mod.ts";
import { faultOf, type Message, stepAt } from "../conversation/mod.ts";
import { filesNamed } from "../search/mod.ts";
import { copyFilter, type Place } from "../snapshot/mod.ts";
import { TextWriter } from "../text/mod.ts";

/** One message that touches one file. */
export interface FileStep extends Place {
  /** As the message names it. */
  path: string;
  passage: number;
  message: Message;
  /** Never earlier than that of the step before it in its transcript, where clocks may go backwards. */
  ts: string;
  /** Why it had no effect, or may have had none. */
  fault?: ReturnType<typeof faultOf> | "rewound";
  /** A fork's copy of another step. */
  isCopy: boolean;
}

/** By file, oldest first. `ending` is the end of their paths or a folder's, and `isMeant` tells the paths that are wanted. */
export function fileStepsOf(
  { view, corpus }: TextWriter,
  ending: string,
  isMeant: (path: string) => boolean,
): Map<string, FileStep[]> {
  const { time } = corpus.columns;
  const passages = [...new Set(filesNamed(ending, corpus).flatMap(({ passages }) => passages))];
  const places = passages.sort((a, b) => time[a] - time[b]).map((passage) => ({ ...corpus.placeOf(passage), passage }));
  // A fork may end before a call's result, so a copy that had no effect must not stand for one that had.
  const [isNew, isNewFault] = [copyFilter(), copyFilter()];
  const steps = [...groupBy(places, ({ transcript }) => transcript)].flatMap(([transcript, inTranscript]) => {
    const record = view.reader.record(transcript);
    let latest = "";
    return inTranscript.sort((a, b) => a.position - b.position).flatMap((place): FileStep[] => {
      const message = record.at(place.position);
      const paths = [...message.edited ?? [], ...message.files ? message.read ?? [] : []];
      const isRead = !message.edited;
      const fault = isRead ? undefined : message.rewound ? "rewound" : faultOf(stepAt(record, place.position));
      const isCopy = !(fault ? isNewFault : isNew)(message);
      const ts = latest = message.ts > latest ? message.ts : latest;
      return paths.map((path) => ({ ...place, path, message, ts, fault, isCopy }));
    });
  }).filter((step) => isMeant(fullPathOf(step))).sort((a, b) => compareText(a.ts, b.ts));
  const files = [...groupBy(steps, (step) => portablePath(fullPathOf(step))).values()];
  return new Map(files.map((ofFile) => [fullPathOf(ofFile.at(-1)!), ofFile]));
}

/** Before store format 4, a relative path of Claude Code's was stored as it was. */
function fullPathOf({ transcript, path }: FileStep): string {
  return pathFrom(transcript.session.cwd, path);
}
