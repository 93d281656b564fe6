import type { Reply } from "../../service/contract";
import { useAnswer, type Answer, type Deepening } from "../../service/useAnswer";
import { gameFields } from "../messages";
import { shownGame, type BoxesState } from "../state";

export type Analysis = Answer<"analyzePosition">;

function boundsWidth({ outlook }: Reply<"analyzePosition">): number {
  return (outlook?.highestLead ?? 0) - (outlook?.lowestLead ?? 0);
}

const UNTIL_PROVEN: Deepening<"analyzePosition"> = {
  seconds: [0.15, 1, 3, 8],
  isSettled: ({ outlook, moves = [] }, { withMoveOutlooks }) =>
    outlook?.proven === true && (!withMoveOutlooks || moves.every((move) => move.outlook?.proven)),
  saysLess: (next, last) => boundsWidth(next) > boundsWidth(last),
};

/** Chains and loops are read from the drawing, so the shortest call finds them all. */
const ONE_GLANCE: Deepening<"analyzePosition"> = { seconds: [0.05], isSettled: () => true };

/** Analyses the position shown, ever deeper, if anything on the page needs it. */
export function useAnalysis(state: BoxesState): Analysis {
  const needsValues = state.showEvaluation || state.showValues || state.hint;
  const request = { ...gameFields(shownGame(state)), withMoveOutlooks: state.showValues };
  return useAnswer(
    "analyzePosition",
    needsValues || state.showChains ? request : undefined,
    needsValues ? UNTIL_PROVEN : ONE_GLANCE,
  );
}

export interface Hint {
  edge: number;
  /** The edge is proven to be optimal, and is not only the best found. */
  proven: boolean;
}

export function hintOf({ reply }: Analysis): Hint | undefined {
  const edge = reply?.bestMove?.index;
  return edge === undefined ? undefined : { edge, proven: reply?.outlook?.proven === true };
}
