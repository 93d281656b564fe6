import { classes } from "../../common/classes";
import { translate } from "../../common/geometry";
import type { MoveAnalysisJson } from "../../service/contract";
import { certaintyOf, leadText } from "../analysis/outlook";
import type { Player } from "../rules/game";
import { edgeMiddle, type Grid } from "../rules/grid";

interface Props {
  grid: Grid;
  /** Best first. */
  moves: readonly MoveAnalysisJson[];
  mover: Player;
}

/** The mover's final lead on each undrawn edge. The best edges are marked. */
export function EdgeValues({ grid, moves, mover }: Props) {
  const best = leadText(moves[0]?.outlook, mover);
  return moves.map(({ move, outlook }, index) => {
    const edge = move?.index ?? 0;
    const text = leadText(outlook, mover);
    const certainty = certaintyOf(outlook);
    // Equal estimates need not be equally good, so among them only the server's choice is marked.
    const isBest = index === 0 || (certainty === "proven" && text === best);
    const width = 16 + 8 * Math.max(text.length, 2);
    return (
      <g
        key={edge}
        className={classes("edge-value", certainty, isBest && "best")}
        transform={translate(edgeMiddle(grid, edge))}
      >
        <rect
          x={-width / 2}
          y={-12}
          width={width}
          height={24}
          rx={certainty === "proven" ? 6 : 12}
        />
        <text>{text}</text>
      </g>
    );
  });
}
