import {
  adapterOf,
  Ingest,
  MessageList,
  startPosition,
  startState,
  type TranscriptFile,
  withOpenFile,
} from "../scanner/mod.ts";

/** The raw text of each file that a transcript read whole, by the id of the call. Only the transcript holds these. */
export function wholeReadsIn({ place, beside, excerpt }: TranscriptFile, beat = (): void => {}): Map<string, string> {
  const state = startState();
  const sink = new Ingest(state, new MessageList(), { isSubagent: place.isSubagent, fallbackTs: "" });
  const reading = {
    place,
    beside,
    position: startPosition(),
    cursor: state.cursor,
    sink,
    shouldPause: () => (beat(), false),
  };
  withOpenFile(place.path, (file) => adapterOf(place.root).read({ ...reading, file }), excerpt);
  return sink.files.reads;
}
