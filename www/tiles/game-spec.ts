import { TileGame, type GameSetup, type GameStatus } from "#tiles";
import { digest } from "../state/digest";

/** Which game to play. An absent seed is random. */
export interface GameSpec extends GameSetup {
  seed?: string;
  /** An author's moves, which are shown on the timeline. */
  moves?: string;
}

export function newGame(spec: GameSpec): TileGame {
  return new TileGame(spec, spec.seed ?? String(crypto.getRandomValues(new BigUint64Array(1))));
}

/** The spec that sets up the same game as this one, apart from its seed. */
export function specOf({ game, size, merge, opening, spawn, isAbstract }: GameStatus): GameSpec {
  return { game, size: opening ? undefined : size, merge: isAbstract ? undefined : merge, board: opening, spawn };
}

/** The game, the size and the merge rule, as a save's path has them. An author's board and new tiles join the size. */
export function setupOf({ game, size, merge, opening, spawn }: GameStatus): string {
  return [game, (opening ?? spawn) === undefined ? size : `${size}-${digest([opening, spawn].join("~"))}`, merge].join(
    "|",
  );
}

/** As the `board` attribute has it. */
export function boardText(rows: string[][]): string {
  return rows.join("/");
}
