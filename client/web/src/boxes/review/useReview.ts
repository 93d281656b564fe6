import type { Reply } from "../../service/contract";
import { useAnswer, type Answer, type Deepening } from "../../service/useAnswer";
import { gameFields } from "../messages";
import type { BoxesState } from "../state";

export type Review = Answer<"reviewGame">;

export function unsolvedCount({ moves = [] }: Reply<"reviewGame">): number {
  return moves.filter(({ solved }) => !solved).length;
}

export const UNTIL_ALL_SOLVED: Deepening<"reviewGame"> = {
  seconds: [1, 4, 12],
  isSettled: (reply) => unsolvedCount(reply) === 0,
  saysLess: (next, last) => unsolvedCount(next) > unsolvedCount(last),
};

/** Reviews the whole game, ever further back from its end, while the state asks for a review. */
export function useReview({ game, review }: BoxesState): Review {
  return useAnswer("reviewGame", review ? gameFields(game) : undefined, UNTIL_ALL_SOLVED);
}
