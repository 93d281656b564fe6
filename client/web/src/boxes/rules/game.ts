// As much of the rules as it takes to draw a game and to move. Every value comes from the server.
import { boxesBeside, closedBoxes, edgeCount, isClosed, type Grid } from "./grid";

export const PLAYERS = ["first", "second"] as const;
export type Player = (typeof PLAYERS)[number];

/** The letter that marks a player's boxes and moves. */
export const LETTERS: Record<Player, string> = { first: "A", second: "B" };

export const RULES = ["classic", "alternating"] as const;
export type Rules = (typeof RULES)[number];

/** The position that a game's moves begin from. */
export interface Start {
  edges: readonly number[];
  /** They add up to the closed boxes, or are both 0, and then those boxes count for nobody. */
  scores: Record<Player, number>;
  /** Who won which closed box, as far as that is known. */
  boxes: Record<Player, readonly number[]>;
  toMove: Player;
}

export const EMPTY_START: Start = {
  edges: [],
  scores: { first: 0, second: 0 },
  boxes: { first: [], second: [] },
  toMove: "first",
};

export interface Game {
  grid: Grid;
  rules: Rules;
  start: Start;
  /** Edges in the order played. None is drawn twice. */
  moves: readonly number[];
}

export interface PlayedMove {
  edge: number;
  player: Player;
  boxesWon: number;
}

export interface Position {
  drawn: ReadonlySet<number>;
  /** Every closed box. One that was closed at the start may have no known owner. */
  owners: ReadonlyMap<number, Player | undefined>;
  scores: Record<Player, number>;
  /** Undefined once the game is over. */
  toMove?: Player;
  played: readonly PlayedMove[];
}

export function opponentOf(player: Player): Player {
  return player === "first" ? "second" : "first";
}

/** The position after all of a game's moves. */
export function positionOf({ grid, rules, start, moves }: Game): Position {
  const drawn = new Set(start.edges);
  const owners = new Map(
    closedBoxes(grid, drawn).map((box) => [
      box,
      PLAYERS.find((player) => start.boxes[player].includes(box)),
    ]),
  );
  const scores = { ...start.scores };
  const played: PlayedMove[] = [];
  let player = start.toMove;
  for (const edge of moves) {
    drawn.add(edge);
    const won = boxesBeside(grid, edge).filter((box) => isClosed(grid, drawn, box));
    for (const box of won) owners.set(box, player);
    scores[player] += won.length;
    played.push({ edge, player, boxesWon: won.length });
    if (rules === "alternating" || won.length === 0) player = opponentOf(player);
  }
  const toMove = drawn.size < edgeCount(grid) ? player : undefined;
  return { drawn, owners, scores, toMove, played };
}

/** The same game with only its first `count` moves. */
export function cutTo(game: Game, count: number): Game {
  return { ...game, moves: game.moves.slice(0, count) };
}

/** How many boxes the two players will have between them at the end. */
export function boxesAtStake(grid: Grid, { scores, owners }: Position): number {
  return grid.rows * grid.columns - owners.size + scores.first + scores.second;
}
