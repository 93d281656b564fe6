// Changes to a game's shape. Cells that stay keep their pegs and weights, under their new numbers.
import { range } from "../../common/lists";
import type { PegGame } from "./game";
import {
  cellAt,
  columnStep,
  inReadingOrder,
  isSound,
  shapeOf,
  type Lattice,
  type Place,
  type Shape,
} from "./shape";

/** The places that the editor offers: the shape's own rows and columns, and one more all round. */
export function placesAround({ lattice, cells }: Shape): Place[] {
  const step = columnStep(lattice);
  const rows = Math.max(...cells.map(({ row }) => row)) + 1;
  const columns = Math.max(...cells.map(({ column }) => column)) + 1;
  const isOnLattice = (place: Place) =>
    cells.some(({ row, column }) => (place.row - row + place.column - column) % step === 0);
  return range(rows + 2, -1)
    .flatMap((row) => range(columns + 2 * step, -step).map((column) => ({ row, column })))
    .filter(isOnLattice);
}

/** Removes the cell at `place`, or adds one with a peg. Undefined if no sound shape is left. */
export function toggleCell(game: PegGame, place: Place): PegGame | undefined {
  const { lattice, cells } = game.shape;
  const found = cellAt(game.shape, place);
  const places = found ? cells.filter((cell) => cell !== found) : [...cells, place];
  const shape = shapeOf(lattice, places);
  if (!isSound(shape)) return undefined;

  // For each new cell in turn, the number that it had, or undefined if it is the added one.
  const oldNumbers = [...places]
    .sort(inReadingOrder)
    .map((each) => cellAt(game.shape, each)?.number);
  const cellsWhere = (test: (old: number | undefined) => boolean) =>
    new Set(oldNumbers.flatMap((old, index) => (test(old) ? [index + 1] : [])));
  return {
    ...game,
    shape,
    start: cellsWhere((old) => old === undefined || game.start.has(old)),
    goal: cellsWhere((old) => old !== undefined && game.goal.has(old)),
    weights: oldNumbers.map((old) => (old === undefined ? 1 : (game.weights[old - 1] ?? 1))),
    moves: [],
  };
}

/** The same rows of cells on another lattice, so that every cell keeps its number. */
export function withLattice(shape: Shape, lattice: Lattice): Shape {
  const places = shape.cells.map(({ row, column }) => {
    const index = Math.floor(column / columnStep(shape.lattice));
    return { row, column: lattice === "hexagonal" ? 2 * index + (row % 2) : index };
  });
  return lattice === shape.lattice ? shape : shapeOf(lattice, places);
}
