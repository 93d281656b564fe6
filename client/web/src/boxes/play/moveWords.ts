import { counted } from "../../common/words";
import { LETTERS, type PlayedMove } from "../rules/game";
import { edgeName, type Grid } from "../rules/grid";

/** "A drew 5-6 and won 1 box". */
export function moveWords(grid: Grid, { edge, player, boxesWon }: PlayedMove): string {
  const won = boxesWon > 0 ? ` and won ${counted(boxesWon, "box", "boxes")}` : "";
  return `${LETTERS[player]} drew ${edgeName(grid, edge)}${won}`;
}
