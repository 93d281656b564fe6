import { counted, whole } from "../../common/words";
import type { PegsAnalysis } from "../analysis/usePegsAnalysis";
import { isWon, pointsOf } from "../rules/game";
import { shownMoves, shownPegs, type PegsState, type Tool } from "../state";
import { moveWords } from "./moveWords";

const TOOL_WORDS: Record<Tool, string> = {
  pegs: "Press a cell to add or remove its peg",
  goal: "Press the cells that must hold the last pegs",
  weights: "Type what a jump over each cell scores",
  shape: "Press a place to add or remove a cell",
};

interface Props {
  state: PegsState;
  analysis: PegsAnalysis;
}

/** The line above the board. A screen reader hears each move from here. */
export function PegsStatus(props: Props) {
  const { state } = props;
  const moves = shownMoves(state);
  const last = moves.at(-1);
  const isPuzzle = state.game.rules === "puzzle";
  return (
    <div className="scoreboard">
      <div className="side">
        <span className="side-name">Pegs</span>
        <strong role="group" aria-label="Pegs left">
          {shownPegs(state).size}
        </strong>
      </div>
      <p role="status">
        {last && (
          <span className="unseen">
            Move {moves.length}: {moveWords(last)}.{" "}
          </span>
        )}
        {statusWords(props)}
      </p>
      <div className="side">
        <span className="side-name">{isPuzzle ? "Jumps" : "Score"}</span>
        <strong role="group" aria-label={isPuzzle ? "Jumps made" : "Score so far"}>
          {isPuzzle ? moves.length : whole(pointsOf(state.game, moves))}
        </strong>
      </div>
    </div>
  );
}

function statusWords({ state, analysis: { solution, progress } }: Props): string {
  const { game, tool, hint } = state;
  if (tool) return TOOL_WORDS[tool];
  const isPuzzle = game.rules === "puzzle";
  if (isPuzzle && isWon(game, shownPegs(state))) return `Solved in ${counted(state.at, "jump")}`;
  if (hint) {
    if (solution) return solution[0] ? `Hint: ${moveWords(solution[0])}` : "Hint: stop here";
    return progress.working ? "Looking for a hint" : "There is no hint to give";
  }
  if (game.goal.size > 0) return "End on the ringed cells";
  return isPuzzle ? "Leave one peg" : "Score all you can";
}
