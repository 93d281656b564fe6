import { useEffect } from "react";

import { useAnswer, type Deepening, type Progress } from "../../service/useAnswer";
import { gameFields } from "../messages";
import { drawEdge, isBotsTurn, type BoxesProps } from "../state";

const THINKING_TIME: Deepening<"chooseMove"> = { seconds: [1], isSettled: () => true };

/** Lets the eye follow a bot that takes a whole chain. */
const PAUSE_MILLISECONDS = 220;

/** Makes the bot's move whenever it is the bot's turn. */
export function useBot({ state, update }: BoxesProps): Progress {
  const request = { ...gameFields(state.game), skill: state.skill, seed: String(state.seed) };
  const answer = useAnswer("chooseMove", isBotsTurn(state) ? request : undefined, THINKING_TIME);
  const edge = answer.reply?.move?.index;

  useEffect(() => {
    if (edge === undefined) return undefined;
    // The move joins the player's own step in the history, so the back button takes back both.
    const timer = setTimeout(() => update(drawEdge(state, edge), "replace"), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [edge, state, update]);

  return answer;
}
