import { useState } from "react";

import { Board } from "../../common/Board";
import { BoardButtons, type Spot } from "../../common/BoardButtons";
import { Button } from "../../common/Button";
import { useShortcuts } from "../../common/useShortcuts";
import { cellWords } from "../board/cellWords";
import { HintPicture } from "../board/HintPicture";
import { PegsPicture } from "../board/PegsPicture";
import { frameOf, ShapePicture } from "../board/ShapePicture";
import { isJump, jumpsFrom, type PegMove } from "../rules/game";
import { cellPoint } from "../rules/shape";
import { shapeTitle } from "../shapes";
import { makeMove, shownPegs, type PegsProps } from "../state";

/** The board in play: press a peg, and then the cell that it jumps to. */
export function PlayBoard({ state, update, hint }: PegsProps & { hint?: PegMove }) {
  const { game, at } = state;
  const { shape, rules } = game;
  const pegs = shownPegs(state);
  const frame = frameOf(shape);
  const lastMove = game.moves[at - 1];
  const canRemove = rules === "free-removal";

  // A choice lasts only as long as the board that it was made on.
  const board = `${shapeTitle(shape)} ${[...pegs].join()}`;
  const [choice, setChoice] = useState<{ board: string; cell: number }>();
  if (choice && choice.board !== board) setChoice(undefined);
  const chosen = choice?.board === board ? choice.cell : undefined;
  const jumps = chosen ? jumpsFrom(shape, pegs, chosen) : [];
  useShortcuts({ Escape: () => setChoice(undefined) });

  const play = (move: PegMove) => () => update(makeMove(state, move));

  function spotOf(cell: number): Spot {
    const label = cellWords(game, pegs, cell);
    const point = cellPoint(shape, cell);
    const jump = jumps.find(({ to }) => to === cell);
    if (jump) {
      return {
        ...point,
        label: `${label}, jump here`,
        className: "cell-spot target",
        onPress: play(jump),
      };
    }
    const movable = pegs.has(cell) && (canRemove || jumpsFrom(shape, pegs, cell).length > 0);
    return {
      ...point,
      label,
      className: "cell-spot",
      pressed: movable ? cell === chosen : undefined,
      onPress: movable ? () => setChoice(cell === chosen ? undefined : { board, cell }) : undefined,
      onDelete: movable && canRemove ? play({ from: cell }) : undefined,
    };
  }

  return (
    <>
      <div className="board-row">
        <Board
          label={`Board: ${shapeTitle(shape)}`}
          className="pegs-board"
          frame={frame}
          picture={
            <>
              <ShapePicture shape={shape} goal={game.goal} numbered />
              <PegsPicture
                shape={shape}
                pegs={pegs}
                chosen={chosen}
                weights={rules === "puzzle" ? undefined : game.weights}
                lastJump={lastMove && isJump(lastMove) ? lastMove : undefined}
              />
              {hint && <HintPicture shape={shape} move={hint} />}
            </>
          }
        >
          <BoardButtons spots={shape.cells.map(({ number }) => spotOf(number))} frame={frame} />
        </Board>
      </div>
      {canRemove && (
        <div className="under-board">
          <Button onClick={chosen ? play({ from: chosen }) : undefined}>
            Take the chosen peg off
          </Button>
        </div>
      )}
    </>
  );
}
