import type { CSSProperties } from "react";

import { classes } from "../../common/classes";
import { SCALE, translate } from "../../common/geometry";
import { whole } from "../../common/words";
import type { Jump, Pegs } from "../rules/game";
import { cellPoint, type Shape } from "../rules/shape";

interface Props {
  shape: Shape;
  pegs: Pegs;
  weights?: readonly number[];
  /** The cell whose peg the player has picked up. */
  chosen?: number;
  /** The jump that was just made. Its peg glides in. */
  lastJump?: Jump;
}

/** The pegs, and each cell's weight if there are any. */
export function PegsPicture({ shape, pegs, weights, chosen, lastJump }: Props) {
  function glide({ from, to }: Jump): CSSProperties {
    const [start, end] = [cellPoint(shape, from), cellPoint(shape, to)];
    const offset = `${(start.x - end.x) * SCALE}px ${(start.y - end.y) * SCALE}px`;
    return { "--from": offset } as CSSProperties;
  }

  return (
    <>
      {weights?.map((weight, index) => (
        <g key={index} className="weighted-hole" transform={translate(cellPoint(shape, index + 1))}>
          <circle r={25} />
          <Weight weight={weight} />
        </g>
      ))}
      {[...pegs].map((cell) => (
        <g key={cell} transform={translate(cellPoint(shape, cell))}>
          <g
            className={classes(
              "peg",
              cell === chosen && "chosen",
              cell === lastJump?.to && "landing",
            )}
            style={cell === lastJump?.to ? glide(lastJump) : undefined}
          >
            <circle className="peg-shadow" cy={4} r={31} />
            <circle className="peg-body" r={31} />
            <path className="peg-shine" d="M-22 -8A23.4 23.4 0 0 1 -6 -22.6" />
            <Weight weight={weights?.[cell - 1]} />
          </g>
        </g>
      ))}
    </>
  );
}

function Weight({ weight }: { weight?: number }) {
  if (weight === undefined) return null;
  const text = whole(weight);
  return <text fontSize={Math.min(26, 80 / text.length)}>{text}</text>;
}
