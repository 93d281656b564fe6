import { MoveList } from "../../common/MoveList";
import type { MoveReviewJson } from "../../service/contract";
import { lossWords, mistakeMark } from "../review/mistakes";
import { positionOf, type Game } from "../rules/game";
import { edgeName } from "../rules/grid";
import { moveWords } from "./moveWords";
import { PlayerMark } from "./PlayerMark";

interface Props {
  game: Game;
  at: number;
  /** One for each move, during a review. */
  reviews?: readonly MoveReviewJson[];
  onSeek: (at: number) => void;
}

export function BoxesMoveList({ game, at, reviews = [], onSeek }: Props) {
  const moves = positionOf(game).played.map((move, index) => {
    const review = reviews[index];
    const mistake = review?.boxesLost ? review : undefined;
    return {
      label: moveWords(game.grid, move) + (mistake ? `, which ${lossWords(mistake)}` : ""),
      content: (
        <>
          <PlayerMark player={move.player} />
          {edgeName(game.grid, move.edge)}
          {mistake && <b className="mistake-mark">{mistakeMark(mistake)}</b>}
          {!mistake && move.boxesWon > 0 && <span className="move-gain">+{move.boxesWon}</span>}
        </>
      ),
    };
  });
  const empty = "Draw an edge between two dots. Whoever draws a box’s fourth side wins it.";
  return <MoveList moves={moves} at={at} onSeek={onSeek} empty={empty} />;
}
