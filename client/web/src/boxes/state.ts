// Everything that the Dots and Boxes page shows, and the steps that change it.
import { randomSeed } from "../address/seed";
import type { HistoryMode } from "../address/useAddress";
import { cutTo, EMPTY_START, opponentOf, positionOf, type Game, type Player } from "./rules/game";

export interface BoxesState {
  game: Game;
  /** How many of the game's moves the board shows. */
  at: number;
  /** The side that the bot plays, if any. It rests during a review. */
  bot?: Player;
  skill: number;
  /** Settles the bot's random choices. */
  seed: number;
  showEvaluation: boolean;
  showValues: boolean;
  showChains: boolean;
  /** A hint was asked for in the position shown. */
  hint: boolean;
  review: boolean;
  /** In a review: edges tried after the first `at` moves, which leave the game itself as it is. */
  attempt?: readonly number[];
}

/** What a part of the page gets in order to show the state and to change it. */
export interface BoxesProps {
  state: BoxesState;
  update: (state: BoxesState, mode?: HistoryMode) => void;
}

/** What a first visit shows, apart from the seed. */
export const FIRST_STATE: BoxesState = {
  game: { grid: { rows: 5, columns: 5 }, rules: "classic", start: EMPTY_START, moves: [] },
  at: 0,
  bot: "second",
  skill: 30,
  seed: 0,
  showEvaluation: true,
  showValues: false,
  showChains: false,
  hint: false,
  review: false,
};

/** The game as far as the board shows it. */
export function shownGame({ game, at, attempt = [] }: BoxesState): Game {
  return { ...game, moves: [...game.moves.slice(0, at), ...attempt] };
}

export function isBotsTurn({ game, at, bot, review }: BoxesState): boolean {
  if (!bot || review || at < game.moves.length) return false;
  return positionOf(game).toMove === bot;
}

export function seek(state: BoxesState, at: number): BoxesState {
  return { ...state, at, hint: false, attempt: undefined };
}

function withGame(state: BoxesState, game: Game): BoxesState {
  return seek({ ...state, game }, game.moves.length);
}

export function newGame(state: BoxesState, changes: Partial<Game> = {}): BoxesState {
  const game = { ...state.game, start: EMPTY_START, moves: [], ...changes };
  return withGame({ ...state, seed: randomSeed(), review: false }, game);
}

/** A game with moves opens as a review, and a bare position as one to play both sides of. */
export function openSavedGame(state: BoxesState, game: Game): BoxesState {
  return { ...newGame(state, game), bot: undefined, review: game.moves.length > 0 };
}

/** Draws an edge in the position shown. Outside a review, a new edge replaces the later moves. */
export function drawEdge(state: BoxesState, edge: number): BoxesState {
  const { game, at, attempt, review } = state;
  if (!attempt && game.moves[at] === edge) return seek(state, at + 1);
  if (review) return { ...state, hint: false, attempt: [...(attempt ?? []), edge] };
  return withGame(state, { ...game, moves: [...game.moves.slice(0, at), edge] });
}

/** Takes back the player's last move, with the bot's replies. Undefined if there is none. */
export function undo(state: BoxesState): BoxesState | undefined {
  if (state.review) {
    if (!state.attempt?.length) return undefined;
    return { ...state, hint: false, attempt: state.attempt.slice(0, -1) };
  }
  const players = positionOf(shownGame(state)).played.map(({ player }) => player);
  const index = state.bot ? players.lastIndexOf(opponentOf(state.bot)) : players.length - 1;
  return index < 0 ? undefined : withGame(state, cutTo(state.game, index));
}

/** Returns to the position before the move with this index, for another attempt. */
export function tryAgain(state: BoxesState, index: number): BoxesState {
  return { ...seek(state, index), showValues: false, attempt: [] };
}

/** Makes an attempt the game, with the bot as the opponent of the player who made it. */
export function playOnAgainstBot(state: BoxesState): BoxesState {
  const { toMove = "first" } = positionOf(cutTo(state.game, state.at));
  return { ...newGame(state, shownGame(state)), bot: opponentOf(toMove) };
}
