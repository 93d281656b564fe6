// Places on a board. The unit is the distance between neighbouring dots or cells.
import { cheapest } from "./lists";

export interface Point {
  x: number;
  y: number;
}

/** The part of the plane that a board shows. */
export interface Frame extends Point {
  width: number;
  height: number;
}

export function frameAround(points: readonly Point[], margin: number): Frame {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  const x = Math.min(...xs) - margin;
  const y = Math.min(...ys) - margin;
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/** Pictures are drawn this many times as large, since browsers set very small text badly. */
export const SCALE = 100;

export function viewBox({ x, y, width, height }: Frame): string {
  return [x, y, width, height].map((length) => length * SCALE).join(" ");
}

/** An SVG transform that moves the origin to `point`. */
export function translate({ x, y }: Point): string {
  return `translate(${x * SCALE} ${y * SCALE})`;
}

/** An SVG path through `points`. */
export function pathThrough(points: readonly Point[]): string {
  return "M" + points.map(({ x, y }) => `${x * SCALE} ${y * SCALE}`).join("L");
}

/**
 * Where an arrow key leads from `from`: along its row, or to the nearest point of the next row.
 * `column` is the x to keep to on the way up or down, so that offset rows cause no drift.
 */
export function pointTowards<T extends Point>(
  points: readonly T[],
  from: Point,
  direction: Point,
  column: number,
): T | undefined {
  const ahead = (point: Point) =>
    (point.x - from.x) * direction.x + (point.y - from.y) * direction.y;
  const candidates = points.filter((point) => ahead(point) > 0);
  const row = direction.y === 0 ? from.y : cheapest(candidates, ahead)?.y;
  const x = direction.y === 0 ? from.x : column;
  return cheapest(
    candidates.filter((point) => point.y === row),
    (point) => Math.abs(point.x - x),
  );
}
