// The fields that the pegs page and the levels page share: a shape, and boards on it.
import { badField, DamagedAddress, type Fields, type FieldValues } from "../address/fields";
import type { Pegs } from "./rules/game";
import { drawShape, isSound, LATTICES, placesIn, shapeOf, type Shape } from "./rules/shape";
import { findShape } from "./shapes";

export function writeShape(shape: Shape): FieldValues {
  if (shape.name) return { shape: shape.name };
  return { lattice: shape.lattice, cells: drawShape(shape, "o", "-").join("/") };
}

/** `named` are the shapes that the server has a name for. */
export function readShape(fields: Fields, named: readonly Shape[]): Shape {
  const drawing = fields.matching("cells", /^[-o/]{1,9000}$/);
  if (drawing === undefined) {
    const shape = findShape(fields.text("shape") ?? "english33", named);
    if (!shape) throw new DamagedAddress("It names a shape that this server does not know.");
    return shape;
  }
  const lattice = fields.choice("lattice", LATTICES) ?? "square";
  const shape = shapeOf(lattice, placesIn(drawing.split("/"), "-"));
  if (!isSound(shape)) throw badField("cells");
  return shape;
}

/** A 1 or a 0 for each cell. */
export function writeBoard({ cells }: Shape, pegs: Pegs): string {
  return cells.map(({ number }) => (pegs.has(number) ? "1" : "0")).join("");
}

export function readBoard(fields: Fields, name: string, { cells }: Shape): Pegs | undefined {
  const digits = fields.matching(name, new RegExp(`^[01]{${cells.length}}$`));
  if (digits === undefined) return undefined;
  return new Set(cells.map(({ number }) => number).filter((number) => digits[number - 1] === "1"));
}

/** A goal has few pegs, so it is written as a list of their cells. */
export function writeGoal(goal: Pegs): FieldValues {
  return { goal: [...goal].sort((one, other) => one - other) };
}

export function readGoal(fields: Fields, { cells }: Shape): Pegs {
  return new Set(fields.integers("goal", 1, cells.length));
}
