import fs from "node:fs";
import { isObject, parseJson } from "../../src/base/json.ts";

export interface Question {
  query: string;
  kind?: string;
  /** Other wordings of it. */
  also?: string[];
  /** The sessions that answer it; none if it was never discussed. */
  sessions: string[];
  /** Strings that carry the fix or the decision; any one counts. */
  answers?: string[];
  /** Strings that carry an outdated answer. */
  stale?: string[];
}

/** Reads a file with one question a line, as JSON. */
export function readQuestions(file: string): Question[] {
  const questions = fs.readFileSync(file, "utf8").split(/\r\n?|\n/).flatMap((line, index) => {
    if (!line.trim()) return [];
    const question = parseJson(line.trim());
    const isWhole = isObject(question) && typeof question.query === "string" && Array.isArray(question.sessions) &&
      (question.sessions.length === 0 || Array.isArray(question.answers));
    if (!isWhole) throw new Error(`${file}:${index + 1} is not a JSON object with query, sessions and answers`);
    return [question as unknown as Question];
  });
  if (questions.length === 0) throw new Error(`${file} holds no question`);
  return questions;
}
