import { useEffect, useRef } from "react";

import { Button } from "../../common/Button";
import { Failure, Working } from "../../common/CallStatus";
import { Card } from "../../common/Card";
import { Verdict, type Finding } from "../../common/Verdict";
import { counted } from "../../common/words";
import type { MoveReviewJson } from "../../service/contract";
import { useAnswer } from "../../service/useAnswer";
import { lastMoveFields } from "../messages";
import { edgeName, type Grid } from "../rules/grid";
import { playOnAgainstBot, seek, shownGame, tryAgain, type BoxesProps } from "../state";
import { UNTIL_ALL_SOLVED } from "./useReview";

/** Judges the edges that a player tries in place of the game's. It hides the review's answers. */
export function AttemptCard({ state, update }: BoxesProps) {
  const { game, at, attempt = [] } = state;
  const request = attempt.length > 0 ? lastMoveFields(shownGame(state)) : undefined;
  const answer = useAnswer("reviewGame", request, UNTIL_ALL_SOLVED);
  const review = answer.reply?.moves?.[0];
  const played = game.moves[at];

  // The button that led here is gone, so the focus would otherwise be lost.
  const task = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) task.current?.focus({ preventScroll: true });
  }, []);

  return (
    <Card title={`Another try at move ${at + 1}`} aside={<Working progress={answer} />}>
      <div ref={task} tabIndex={-1} aria-live="polite">
        {attempt.length === 0 && played !== undefined ? (
          <p>The game went on with {edgeName(game.grid, played)}. What would you draw instead?</p>
        ) : (
          <Verdict finding={review && judge(game.grid, review)} />
        )}
      </div>
      <Failure progress={answer} />
      <div className="row">
        <Button onClick={attempt.length > 0 ? () => update(tryAgain(state, at)) : undefined}>
          Start over
        </Button>
        <Button onClick={() => update(playOnAgainstBot(state))}>Play the bot</Button>
      </div>
      <Button
        look="primary"
        onClick={() => update(seek(state, Math.min(at + 1, game.moves.length)))}
      >
        Back to the review
      </Button>
    </Card>
  );
}

function judge(grid: Grid, { move, solved, boxesLost }: MoveReviewJson): Finding {
  const name = edgeName(grid, move?.index ?? 0);
  if (!solved) {
    const detail = `The position is too hard to judge ${name} so far.`;
    return { certainty: "open", headline: "No verdict", detail };
  }
  if (!boxesLost) {
    return {
      certainty: "proven",
      headline: "A best move",
      detail: `No edge does better than ${name}.`,
    };
  }
  return {
    certainty: "proven",
    headline: `Loses ${counted(boxesLost, "box", "boxes")}`,
    detail: `There is a better edge than ${name}. Start over, and ask for a hint if you like.`,
  };
}
