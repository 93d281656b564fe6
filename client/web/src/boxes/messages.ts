// Games to and from the contract's messages.
import type { BoxesRulesJson, PlayerJson, Reply, Request } from "../service/contract";
import { cutTo, positionOf, type Game, type Player, type Rules, type Start } from "./rules/game";

export const RULES_JSON: Record<Rules, BoxesRulesJson> = {
  classic: "BOXES_RULES_CLASSIC",
  alternating: "BOXES_RULES_ALTERNATING",
};

export const PLAYER_JSON: Record<Player, PlayerJson> = {
  first: "PLAYER_FIRST",
  second: "PLAYER_SECOND",
};

/** The fields that every request about a game begins with. */
type GameFields = Pick<Request<"reviewGame">, "rows" | "columns" | "rules" | "start" | "moves">;

export function gameFields({ grid, rules, start, moves }: Game): GameFields {
  const { first, second } = start.scores;
  return {
    rows: grid.rows,
    columns: grid.columns,
    rules: RULES_JSON[rules],
    start: {
      edges: start.edges.map((index) => ({ index })),
      firstScore: first,
      secondScore: second,
      toMove: PLAYER_JSON[start.toMove],
      ignoreClosedBoxes: first + second === 0,
    },
    moves: moves.map((index) => ({ index })),
  };
}

/**
 * A game's last move alone, from the position before it. A review of that spends no time on the
 * earlier moves. Only the open boxes count in it, so its verdicts hold but its scores do not.
 */
export function lastMoveFields(game: Game): GameFields {
  const { drawn, toMove = "first" } = positionOf(cutTo(game, game.moves.length - 1));
  const scores = { first: 0, second: 0 };
  const start = { ...game.start, edges: [...drawn], scores, toMove };
  return gameFields({ ...game, start, moves: game.moves.slice(-1) });
}

export function gameFromReply(reply: Reply<"readGame">): Game {
  const start: Start = {
    edges: (reply.start?.edges ?? []).map(({ index = 0 }) => index),
    scores: { first: reply.start?.firstScore ?? 0, second: reply.start?.secondScore ?? 0 },
    boxes: { first: reply.firstBoxes ?? [], second: reply.secondBoxes ?? [] },
    toMove: reply.start?.toMove === PLAYER_JSON.second ? "second" : "first",
  };
  return {
    grid: { rows: reply.rows ?? 0, columns: reply.columns ?? 0 },
    rules: reply.rules === RULES_JSON.classic ? "classic" : "alternating",
    start,
    moves: (reply.moves ?? []).map(({ index = 0 }) => index),
  };
}
