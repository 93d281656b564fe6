import { Button } from "../../common/Button";
import type { MoveReviewJson } from "../../service/contract";
import { PlayerMark } from "../play/PlayerMark";
import { positionOf } from "../rules/game";
import { edgeName } from "../rules/grid";
import { seek, tryAgain, type BoxesProps } from "../state";
import { lossWords, mistakeMark } from "./mistakes";

interface Props extends BoxesProps {
  /** One for each move of the game. */
  reviews: readonly MoveReviewJson[];
}

export function MistakeList({ state, update, reviews }: Props) {
  const { game } = state;
  const mistakes = positionOf(game).played.flatMap((move, index) => {
    const review = reviews[index];
    return review?.boxesLost ? [{ ...move, index, review }] : [];
  });
  if (mistakes.length === 0) return null;

  // On a phone the list lies below the board, which must come into view.
  const showBoard = () => window.scrollTo({ top: 0 });

  return (
    <ol className="mistakes" aria-label="Mistakes">
      {mistakes.map(({ index, edge, player, review }) => (
        <li key={index} aria-current={state.at === index + 1 ? "step" : undefined}>
          <div className="mistake-head">
            <Button
              look="link"
              label={`Show move ${index + 1}`}
              onClick={() => {
                update(seek(state, index + 1), "replace");
                showBoard();
              }}
            >
              <span className="move-number">{index + 1}</span>
              <PlayerMark player={player} />
              {edgeName(game.grid, edge)}
              <b className="mistake-mark">{mistakeMark(review)}</b>
            </Button>
            <Button
              label={`Try again at move ${index + 1}`}
              onClick={() => {
                update(tryAgain(state, index));
                showBoard();
              }}
            >
              Try again
            </Button>
          </div>
          <p>
            <b>It {lossWords(review)}.</b> {review.reason}
          </p>
        </li>
      ))}
    </ol>
  );
}
