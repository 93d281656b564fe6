import { whole } from "../../common/words";
import type { PegGame, Pegs } from "../rules/game";

/** A cell's accessible name, such as "Cell 17, empty, goal, weight 3". */
export function cellWords({ rules, goal, weights }: PegGame, pegs: Pegs, cell: number): string {
  const facts = [
    `Cell ${cell}`,
    pegs.has(cell) ? "peg" : "empty",
    goal.has(cell) && "goal",
    rules !== "puzzle" && `weight ${whole(weights[cell - 1] ?? 1)}`,
  ];
  return facts.filter(Boolean).join(", ");
}
