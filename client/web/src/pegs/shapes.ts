// Shapes by name: their titles, and the board that each is usually played from.
import { cheapest, range } from "../common/lists";
import { limits } from "../service/limits";
import type { Pegs } from "./rules/game";
import { pointOf, shapeOf, type Shape } from "./rules/shape";

export function rectangle(rows: number, columns: number): Shape {
  const places = range(rows).flatMap((row) => range(columns).map((column) => ({ row, column })));
  return { ...shapeOf("square", places), name: `square${rows}x${columns}` };
}

/** The size that a name such as `square4x5` gives, if it is within the limits. */
export function rectangleSize(name = ""): { rows: number; columns: number } | undefined {
  const [, rows, columns] = /^square([1-9]\d?)x([1-9]\d?)$/.exec(name)?.map(Number) ?? [];
  return rows && columns && rows * columns <= limits.maxCells ? { rows, columns } : undefined;
}

export function findShape(name: string, named: readonly Shape[]): Shape | undefined {
  const size = rectangleSize(name);
  return size ? rectangle(size.rows, size.columns) : named.find((shape) => shape.name === name);
}

/** "English, 33 cells". */
export function shapeTitle({ name, cells }: Shape): string {
  const size = rectangleSize(name);
  if (size) return `Rectangle, ${size.rows} by ${size.columns}`;
  const family = name?.replace(/\d+$/, "").replace(/^hex$/, "hexagon") ?? "your own";
  return `${family.charAt(0).toUpperCase()}${family.slice(1)}, ${cells.length} cells`;
}

/** Shapes that are usually not begun with the hole in the centre, and the cell to use. */
const USUAL_HOLES = new Map([
  ["triangle10", 2],
  ["triangle15", 1],
  ["triangle21", 1],
  ["triangle28", 2],
  ["triangle36", 1],
  ["french37", 1],
  ["diamond41", 2],
  ["hex37", 6],
  ["square4x4", 2],
]);

/** The cell nearest to the middle of a shape. */
export function centreOf({ lattice, cells }: Shape): number {
  const points = cells.map((cell) => pointOf(lattice, cell));
  const mean = (axis: "x" | "y") =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const [x, y] = [mean("x"), mean("y")];
  const nearest = cheapest(points, (point) => Math.hypot(point.x - x, point.y - y));
  return nearest ? points.indexOf(nearest) + 1 : 1;
}

export function fullBoard({ cells }: Shape): Pegs {
  return new Set(cells.map(({ number }) => number));
}

/** A full board but for one hole. */
export function usualStart(shape: Shape): Pegs {
  const pegs = new Set(fullBoard(shape));
  pegs.delete(USUAL_HOLES.get(shape.name ?? "") ?? centreOf(shape));
  return pegs;
}
