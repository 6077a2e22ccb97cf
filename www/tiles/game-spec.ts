import { TileGame, type GameStatus } from "#tiles";

/** Which game to play. An absent size or merge rule takes the game's default, and an absent seed is random. */
export interface GameSpec {
  game: string;
  size?: string;
  merge?: string;
  seed?: string;
}

export function newGame({ game, size, merge, seed }: GameSpec): TileGame {
  return new TileGame(game, size, merge, seed ?? String(crypto.getRandomValues(new BigUint64Array(1))));
}

/** The game, the size and the merge rule, as a save's path has them. */
export function setupOf({ game, size, merge }: GameStatus): string {
  return [game, size, merge].join("|");
}
