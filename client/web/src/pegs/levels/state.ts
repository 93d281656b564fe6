// Everything that the levels page shows.
import type { Pegs } from "../rules/game";
import type { Shape } from "../rules/shape";

/** With a shape and a goal, this settles which levels the server makes. */
export interface Batch {
  /** How many pegs each level has. */
  pegs: number;
  count: number;
  /** No level has more solutions than this. 0 for any number. */
  maxSolutions: number;
  seed: number;
}

export interface LevelsState {
  shape: Shape;
  goal: Pegs;
  batch: Batch;
  showSolutions: boolean;
}

/** A first batch of levels that suits a shape and a goal. */
export function levelsOn(shape: Shape, goal: Pegs): LevelsState {
  const pegs = Math.min(Math.max(goal.size, 1) + 7, Math.ceil(shape.cells.length * 0.6));
  return {
    shape,
    goal,
    batch: { pegs, count: 12, maxSolutions: 0, seed: 0 },
    showSolutions: false,
  };
}
