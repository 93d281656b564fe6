// Shapes, boards and moves to and from the contract's messages.
import type { LatticeJson, PegMoveJson, Request, ServerInfo } from "../service/contract";
import type { PegMove, Pegs } from "./rules/game";
import { drawShape, LATTICES, placesIn, shapeOf, type Lattice, type Shape } from "./rules/shape";

const LATTICE_JSON: Record<Lattice, LatticeJson> = {
  square: "LATTICE_SQUARE",
  diagonal: "LATTICE_DIAGONAL",
  hexagonal: "LATTICE_HEXAGONAL",
};

/** The shapes that the server has a name for, apart from the rectangles. */
export function namedShapesOf({ namedShapes = [] }: ServerInfo): Shape[] {
  return namedShapes.flatMap(({ name, shape }) => {
    const lattice = LATTICES.find((each) => LATTICE_JSON[each] === shape?.lattice);
    const places = placesIn((shape?.drawing ?? "").split("\n"), " ");
    return lattice ? [{ ...shapeOf(lattice, places), name }] : [];
  });
}

/** The fields that every request about pegs has. */
export function shapeFields(
  shape: Shape,
  goal: Pegs,
): Pick<Request<"solvePuzzle">, "shape" | "customShape" | "goal"> {
  const drawing = drawShape(shape, ".", " ").join("\n");
  return {
    shape: shape.name,
    customShape: shape.name ? undefined : { lattice: LATTICE_JSON[shape.lattice], drawing },
    goal: goal.size > 0 ? boardText(shape, goal) : undefined,
  };
}

export function boardText({ cells }: Shape, pegs: Pegs): string {
  return cells.map(({ number }) => (pegs.has(number) ? "#" : ".")).join("");
}

export function pegsFromText(board: string): Pegs {
  const marks = board.match(/[#.]/g) ?? [];
  return new Set(marks.flatMap((mark, index) => (mark === "#" ? [index + 1] : [])));
}

export function moveFromJson({ fromCell = 0, overCell, toCell }: PegMoveJson = {}): PegMove {
  return overCell && toCell ? { from: fromCell, over: overCell, to: toCell } : { from: fromCell };
}
