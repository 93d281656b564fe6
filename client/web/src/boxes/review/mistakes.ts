// A mistake is a move that is proven to lose boxes.
import { counted } from "../../common/words";
import type { MoveReviewJson } from "../../service/contract";

/** As in chess: two marks for a mistake that changed the result. */
export function mistakeMark({ changedWinner }: MoveReviewJson): string {
  return changedWinner ? "??" : "?";
}

/** "lost 2 boxes and changed the result". */
export function lossWords({ boxesLost = 0, changedWinner }: MoveReviewJson): string {
  const loss = `lost ${counted(boxesLost, "box", "boxes")}`;
  return changedWinner ? `${loss} and changed the result` : loss;
}
