import { SCALE, translate } from "../../common/geometry";
import { isJump, type PegMove } from "../rules/game";
import { cellPoint, type Shape } from "../rules/shape";

/** An arrow along a jump, or a cross on a peg to take off. */
export function HintPicture({ shape, move }: { shape: Shape; move: PegMove }) {
  const from = cellPoint(shape, move.from);
  if (!isJump(move)) {
    return <path className="hint-mark" transform={translate(from)} d="M-24-24 24 24M24-24-24 24" />;
  }
  const to = cellPoint(shape, move.to);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const length = Math.hypot(to.x - from.x, to.y - from.y) * SCALE;
  return (
    <path
      className="hint-mark"
      transform={`${translate(from)} rotate(${degrees})`}
      d={`M0 0H${length}m-22-20 22 20-22 20`}
    />
  );
}
