import { MoveList } from "../../common/MoveList";
import { signed } from "../../common/words";
import { isJump, pointsOf, type PegGame } from "../rules/game";
import { moveText, moveWords } from "./moveWords";

interface Props {
  game: PegGame;
  at: number;
  onSeek: (at: number) => void;
}

export function PegsMoveList({ game, at, onSeek }: Props) {
  const moves = game.moves.map((move) => {
    const points = game.rules !== "puzzle" && isJump(move) && signed(pointsOf(game, [move]));
    return {
      label: moveWords(move) + (points ? `, ${points}` : ""),
      content: (
        <>
          {moveText(move)}
          {points && <span className="move-gain">{points}</span>}
        </>
      ),
    };
  });
  const empty =
    "Press a peg, and then the empty cell just behind a neighbour. The jumped peg leaves the board.";
  return <MoveList moves={moves} at={at} onSeek={onSeek} empty={empty} />;
}
