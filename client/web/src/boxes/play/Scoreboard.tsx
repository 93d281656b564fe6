import { classes } from "../../common/classes";
import type { Hint } from "../analysis/useAnalysis";
import { LETTERS, type Player, type Position } from "../rules/game";
import { edgeName } from "../rules/grid";
import type { BoxesState } from "../state";
import { moveWords } from "./moveWords";
import { PlayerMark } from "./PlayerMark";

interface Props {
  state: BoxesState;
  position: Position;
  botIsThinking: boolean;
  hint?: Hint;
}

/** The two scores and whose turn it is. A screen reader hears each move from here. */
export function Scoreboard(props: Props) {
  const { state, position } = props;
  const last = position.played.at(-1);
  const side = (player: Player) => (
    <div className={classes("side", player, position.toMove === player && "to-move")}>
      <PlayerMark player={player} />
      <span className="side-name">{nameOf(player, state)}</span>
      <strong aria-label={`${LETTERS[player]}’s boxes`} role="group">
        {position.scores[player]}
      </strong>
    </div>
  );
  return (
    <div className="scoreboard">
      {side("first")}
      <p role="status">
        {last && <span className="unseen">{moveWords(state.game.grid, last)}. </span>}
        {turnWords(props)}
      </p>
      {side("second")}
    </div>
  );
}

function nameOf(player: Player, { bot }: BoxesState): string {
  if (!bot) return player === "first" ? "First" : "Second";
  return player === bot ? "Bot" : "You";
}

function turnWords({ state, position, botIsThinking, hint }: Props): string {
  const { toMove, scores } = position;
  if (!toMove) {
    const { first, second } = scores;
    if (first === second) return `A draw, ${first} to ${second}`;
    return first > second ? `A wins, ${first} to ${second}` : `B wins, ${second} to ${first}`;
  }
  if (botIsThinking) return "The bot is thinking";
  if (hint) {
    const name = edgeName(state.game.grid, hint.edge);
    return hint.proven ? `Hint: ${name} is best` : `Hint: ${name} seems best`;
  }
  if (state.bot && state.bot !== toMove && !state.review) return "Your move";
  return `${LETTERS[toMove]} to move`;
}
