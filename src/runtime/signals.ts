export type Signal = "SIGHUP" | "SIGINT" | "SIGTERM" | "SIGBREAK";

/** The signals that end the program, each with its exit code: 128 plus its number. */
export function signalsOf(platform: string): [Signal, number][] {
  if (platform === "win32") return [["SIGINT", 130], ["SIGBREAK", 149]];
  return [["SIGHUP", 129], ["SIGINT", 130], ["SIGTERM", 143]];
}
