import { frameAround, pathThrough, translate, type Frame } from "../../common/geometry";
import type { Pegs } from "../rules/game";
import { neighbourPairs, pointOf, type Place, type Shape } from "../rules/shape";

/** The frame for a shape's picture, or for more places on its lattice. */
export function frameOf({ lattice, cells }: Shape, places: readonly Place[] = cells): Frame {
  return frameAround(
    places.map((place) => pointOf(lattice, place)),
    0.78,
  );
}

interface Props {
  shape: Shape;
  goal: Pegs;
  numbered: boolean;
}

/** The board itself: a plate in the shape's outline, the lines that pegs jump along, and holes. */
export function ShapePicture({ shape, goal, numbered }: Props) {
  const point = (place: Place) => pointOf(shape.lattice, place);
  const lines = neighbourPairs(shape)
    .map((pair) => pathThrough(pair.map(point)))
    .join("");
  // Drawn with a very broad pen, the lines and the cells merge into the plate.
  const plate = lines + shape.cells.map((cell) => pathThrough([point(cell), point(cell)])).join("");
  return (
    <>
      <path className="plate-rim" d={plate} />
      <path className="plate" d={plate} />
      <path className="plate-lines" d={lines} />
      {shape.cells.map((cell) => (
        <g key={cell.number} className="cell" transform={translate(point(cell))}>
          <circle className="hole" r={15} />
          {goal.has(cell.number) && <circle className="goal" r={38} />}
          {numbered && (
            <text className="cell-number" {...NUMBER_PLACES[shape.lattice]}>
              {cell.number}
            </text>
          )}
        </g>
      ))}
    </>
  );
}

/** Where a cell's number is clear of the pegs and the lines. */
const NUMBER_PLACES = {
  square: { x: -36, y: -36 },
  diagonal: { x: -20, y: -45 },
  hexagonal: { x: 0, y: -48 },
};
