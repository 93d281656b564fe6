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
  /** The jump that was just made. Its peg glides in. */
  lastJump?: Jump;
}

/** The pegs, and each cell's weight if there are any. */
export function PegsPicture({ shape, pegs, weights = [], lastJump }: Props) {
  function glide({ from, to }: Jump): CSSProperties {
    const [start, end] = [cellPoint(shape, from), cellPoint(shape, to)];
    const offset = `${(start.x - end.x) * SCALE}px ${(start.y - end.y) * SCALE}px`;
    return { "--from": offset } as CSSProperties;
  }

  return (
    <>
      {[...pegs].map((cell) => (
        <g key={cell} transform={translate(cellPoint(shape, cell))}>
          <g
            className={classes("peg", cell === lastJump?.to && "landing")}
            style={cell === lastJump?.to ? glide(lastJump) : undefined}
          >
            <circle className="peg-shadow" cy={4} r={31} />
            <circle className="peg-body" r={31} />
            <path className="peg-shine" d="M-22 -8A23.4 23.4 0 0 1 -6 -22.6" />
          </g>
        </g>
      ))}
      {weights.map((weight, index) => (
        <g
          key={index}
          className={classes("weight", pegs.has(index + 1) && "on-peg")}
          transform={translate(cellPoint(shape, index + 1))}
        >
          {!pegs.has(index + 1) && <circle r={25} />}
          <text fontSize={Math.min(26, 80 / whole(weight).length)}>{whole(weight)}</text>
        </g>
      ))}
    </>
  );
}
