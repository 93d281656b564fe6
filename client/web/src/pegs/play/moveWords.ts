import { isJump, moveName, type PegMove } from "../rules/game";

/** A move in a list: "5-17" or "5 off". */
export function moveText(move: PegMove): string {
  return isJump(move) ? moveName(move) : `${move.from} off`;
}

/** A move in a sentence: "jump from 5 over 10 to 17". */
export function moveWords(move: PegMove): string {
  return isJump(move)
    ? `jump from ${move.from} over ${move.over} to ${move.to}`
    : `take the peg off ${move.from}`;
}
