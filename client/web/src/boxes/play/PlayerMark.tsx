import { classes } from "../../common/classes";
import { LETTERS, type Player } from "../rules/game";

/** A player's letter, on the player's colour. */
export function PlayerMark({ player }: { player: Player }) {
  return <span className={classes("player-mark", player)}>{LETTERS[player]}</span>;
}
