import { TileGame } from "#tiles";
import type { Parsed, StateValues } from "../attributes/table";
import { TILES_ATTRIBUTES, type TilesAttributes } from "../attributes/tiles";
import type { WorkStore } from "../state/work-store";
import { withContext } from "../support/errors";
import { newGame, setupOf, type GameSpec } from "./game-spec";
import type { Session } from "./session";
import { pathOfShared, savedSharedGames, sharedGame, type SharedGame } from "./shared-games";

export type Mode = Parsed<TilesAttributes["mode"]>;
export const MODES: Record<Mode, string> = { play: "Play", abstract: "Abstract", change: "Change", maximum: "Maximum" };

/** What the attributes ask for, without defaults, since a shared game brings its own. */
export interface Request {
  spec: Partial<GameSpec>;
  mode: Mode | undefined;
  start: string | undefined;
  /** The id of a saved shared game, which takes the place of `start`. */
  work: string | undefined;
  /** Whether a script asks, rather than a page that is loading or a link. */
  isFromScript: boolean;
}

/** The game and mode on show, and so which save the session plays. */
export class Settings {
  /** The shared games that have a save, as of the last change of game. */
  savedGames: SharedGame[] = [];
  readonly #store: WorkStore;
  readonly #session: Session;
  readonly #openedPaths = new Set<string>();
  #mode: Mode = TILES_ATTRIBUTES.mode.default;
  #spec: GameSpec = { game: TILES_ATTRIBUTES.game.default };
  /** It is played in place of the reader's own game whenever the game, size and merge rule are its own. */
  #shared: SharedGame | undefined;
  #isSharedOnShow = false;

  constructor(store: WorkStore, session: Session) {
    this.#store = store;
    this.#session = session;
  }

  /** During a replay, the mode is that of the replayed game. */
  get mode(): Mode {
    if (!this.#session.replay) return this.#mode;
    return this.#session.status.isAbstract ? "abstract" : "play";
  }

  get hasBoard(): boolean {
    return this.mode === "play" || this.mode === "abstract";
  }

  get shared(): SharedGame | undefined {
    return this.#shared;
  }

  get isSharedOnShow(): boolean {
    return this.#isSharedOnShow;
  }

  /** Everything but the position. */
  get view(): StateValues<TilesAttributes> {
    const { size, merge, seed } = this.#spec;
    const { status, replay, replayText } = this.#session;
    return {
      game: replay ? this.#spec.game : status.game,
      mode: this.#mode,
      size,
      merge: merge as Parsed<TilesAttributes["merge"]> | undefined,
      seed,
      replay: replayText,
      step: replay?.step,
      autoplay: replay?.direction !== undefined,
    };
  }

  /** A replay is shared without the game that is behind it. */
  get state(): StateValues<TilesAttributes> {
    if (this.#session.replay || !this.hasBoard) return this.view;
    // `start` includes the size and the merge rule.
    return { ...this.view, size: undefined, merge: undefined, start: this.#session.ownText };
  }

  /** Throws, changing nothing, if the request is invalid. */
  apply({ spec: given, mode, start, work, isFromScript }: Request): void {
    const started = start === undefined ? undefined : withContext("start", () => sharedGame(start));
    const shared = work === undefined ? started : this.#saved(work, given);
    // A script that sets `state` to what it has just read means the game on show.
    const isOnShow = isFromScript && start === this.#session.ownText;
    const { game = TILES_ATTRIBUTES.game.default, size, merge, isAbstract } = shared?.status ?? {};
    const spec = {
      game: given.game ?? game,
      size: given.size ?? size,
      merge: given.merge ?? (isAbstract ? undefined : merge),
      seed: given.seed,
    };
    const dealsAgain = isFromScript && !isOnShow && (start ?? given.seed) !== undefined;
    this.#open(spec, mode ?? (isAbstract ? "abstract" : "play"), isOnShow ? this.#shared : shared, dealsAgain);
  }

  /** A change of game resets the size and the merge rule. `shared` takes the place of any shared game. */
  change(changes: Partial<GameSpec>, mode: Mode, shared: SharedGame | undefined): void {
    const base: GameSpec = changes.game === undefined ? this.#spec : { game: changes.game, seed: this.#spec.seed };
    this.#open({ ...base, ...changes }, mode, shared, false);
  }

  openShared(shared: SharedGame): void {
    const { game, size, merge, isAbstract } = shared.status;
    const spec = { game, size, merge: isAbstract ? undefined : merge, seed: this.#spec.seed };
    this.#open(spec, isAbstract ? "abstract" : "play", shared, false);
  }

  #saved(id: string, given: Partial<GameSpec>): SharedGame | undefined {
    const own = newGame({ ...given, game: given.game ?? TILES_ATTRIBUTES.game.default });
    const saved = savedSharedGames(this.#store, ownPath(own, given));
    own.free();
    return saved.find((game) => game.id === id);
  }

  /** With `dealsAgain`, a save that has been opened before on this page goes back to its opening. */
  #open(spec: GameSpec, mode: Mode, shared: SharedGame | undefined, dealsAgain: boolean): void {
    const own = newGame(mode === "abstract" ? { ...spec, merge: "any" } : spec);
    const isShared = shared !== undefined && setupOf(shared.status) === setupOf(own.status());
    const path = isShared ? pathOfShared(shared.id) : ownPath(own, spec);
    this.savedGames = savedSharedGames(this.#store, ownPath(own, spec));
    [this.#spec, this.#mode, this.#shared, this.#isSharedOnShow] = [spec, mode, shared, isShared];
    if (isShared) own.free();
    this.#session.open(path, isShared ? TileGame.open(shared.text) : own, dealsAgain && this.#openedPaths.has(path));
    this.#openedPaths.add(path);
  }
}

function ownPath(game: TileGame, { seed = "" }: Partial<GameSpec>): string {
  return `${setupOf(game.status())}|${seed}`;
}
