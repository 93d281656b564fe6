// ReadGame's errors and notices name the request's fields. A player sees the dialog's controls.
import { CallError } from "../../service/call";
import { errorWords, withoutFieldName } from "../../service/errorWords";

const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/BOXES_RULES_CLASSIC/g, "classic"],
  [/BOXES_RULES_ALTERNATING/g, "alternating"],
  [/PLAYER_FIRST/g, "first"],
  [/PLAYER_SECOND/g, "second"],
  [/\bto_move\b/g, "“To move”"],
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
  return `This game cannot be opened yet. ${readerWords(error.message)}`;
}
