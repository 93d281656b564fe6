// ReadGame's errors and notices name the request's fields. A player sees the dialog's controls.
import { CallError } from "../../service/call";
import { errorWords, withoutFieldName } from "../../service/errorWords";

/** The contract's name for each format, and a player's. */
export const FORMAT_TITLES = new Map([
  ["pairs", "Dot pairs"],
  ["play", "pegbox play"],
  ["picture", "pegbox picture"],
  ["openspiel", "OpenSpiel"],
  ["littlegolem", "Little Golem"],
  ["dabble", "Dabble"],
  ["ksquares", "KSquares"],
  ["wilson", "Wilson’s diagram"],
  ["ccgc", "China’s contest"],
]);

/** In order. A remark that none of them fits is still plain English. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/\b(rows and columns|rules|to_move) says\b/, "you chose"],
  [/\bgive to_move first or to_move second/, "choose a player under “To move”"],
  [/\brows and columns need rules/, "a size needs a rule"],
  [/\bgive rows and columns (\d+x\d+) and rules/, "choose that size and a rule"],
  [/\bgive rows and columns/, "choose its rows and columns"],
  [/ \(rules alternating\)/, ""],
  [/\bgive rules (classic|alternating)/, "choose the $1 rule"],
  [/\b(say which with|give) (?=format )/, "choose the format: "],
  [/\bsay which with rows and columns/, "choose its rows and columns"],
  [/ \(edge \d+\)|`/g, ""],
  ...[...FORMAT_TITLES].map(
    ([name, title]) => [new RegExp(`\\bformat ${name}\\b`), `“${title}”`] as const,
  ),
];

/** One of the reader's remarks as a sentence. */
export function readerWords(message: string): string {
  const text = REWORDINGS.reduce(
    (reworded, [pattern, words]) => reworded.replace(pattern, words),
    withoutFieldName(message),
  );
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

export function readingFailureWords(error: Error): string {
  if (!(error instanceof CallError)) return error.message;
  if (error.code !== "invalid_argument") return errorWords(error);
  return `The game could not be opened. ${readerWords(error.message)}`;
}
