import { tileGames } from "#tiles";
import type { TemplateResult } from "lit-html";
import { dropdown } from "../ui/controls";
import { formatBigInteger } from "../ui/format";
import type { Figure } from "./figure";
import type { SharedGame } from "./shared-games";

/** No game's name or list of values starts like this. */
const SHARED = "shared:";

/** A longer list of values would not fit a phone's toolbar. */
const MAX_TITLE_LENGTH = 18;

/** The games to choose from, and below them any shared games that the reader has played on. */
export class GameMenu {
  readonly #figure: Figure;
  /** The last list of values that was typed, which stays in the menu. */
  #typedGame: string | undefined;

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  /** `game` is empty if the change-maker has coins of its own. `visited` is the shared game on show. */
  template(game: string, saved: SharedGame[], visited: SharedGame | undefined): TemplateResult {
    const games = new Map(tileGames().map(({ name, title }) => [name, title]));
    if (game && !games.has(game)) this.#typedGame = game;
    const listed = this.#typedGame?.replaceAll(",", ", ") ?? "";
    if (this.#typedGame) games.set(this.#typedGame, listed.length > MAX_TITLE_LENGTH ? "Your own tiles" : listed);
    if (!game) games.set("", "Your own coins");
    const titleOf = ({ status }: SharedGame): string => games.get(status.game) ?? status.game;
    const shared = new Map(
      saved.map((game) => [SHARED + game.id, `${titleOf(game)}, at ${formatBigInteger(game.status.score)}`]),
    );
    if (visited) shared.set(SHARED + visited.id, `${titleOf(visited)}, shared`);
    const choose = (value: string): void => {
      const chosen = saved.find(({ id }) => SHARED + id === value);
      if (chosen) this.#figure.openShared(chosen);
      else this.#figure.choose({ game: value });
    };
    return dropdown("Game", games, visited ? SHARED + visited.id : game, choose, { "Shared with you": shared });
  }
}
