import { placesIn, shapeOf, type Lattice, type Shape } from "../../src/pegs/rules/shape";

/** A shape from a drawing with `/` between its rows. */
export function drawn(lattice: Lattice, drawing: string, name?: string): Shape {
  const shape = shapeOf(lattice, placesIn(drawing.split("/"), " "));
  return name ? { ...shape, name } : shape;
}

export const ENGLISH = drawn(
  "square",
  "  .../  .../......./......./......./  .../  ...",
  "english33",
);
export const HEXAGON = drawn("hexagonal", "  . . ./ . . . ./. . . . ./ . . . ./  . . .", "hex19");
export const TRIANGLE = drawn("hexagonal", "    ./   . ./  . . ./ . . . ./. . . . .", "triangle15");
export const NAMED = [ENGLISH, HEXAGON, TRIANGLE];
