import { scriptedGame, TileGame } from "#tiles";
import type { Parsed, StateValues } from "../attributes/table";
import { TILES_ATTRIBUTES, type TilesAttributes } from "../attributes/tiles";
import type { WorkStore } from "../state/work-store";
import { withContext } from "../support/errors";
import { newGame, setupOf, specOf, type GameSpec } from "./game-spec";
import type { Session } from "./session";
import { pathOfShared, savedSharedGames, sharedGame, type SharedGame } from "./shared-games";

export type Mode = Parsed<TilesAttributes["mode"]>;
export const MODES: Record<Mode, string> = { play: "Play", abstract: "Abstract", change: "Change", maximum: "Maximum" };

/** An author's moves must meet the same tiles for every reader. */
const SCRIPT_SEED = "0";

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
  /** The game in which the author's moves have been played. */
  #script: string | undefined;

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
    const { size, merge, seed, board, spawn, moves } = this.#spec;
    const { status, replay, replayText, isScripted } = this.#session;
    return {
      game: replay ? this.#spec.game : status.game,
      mode: this.#mode,
      size,
      merge: merge as Parsed<TilesAttributes["merge"]> | undefined,
      seed,
      board,
      spawn,
      moves,
      replay: isScripted ? undefined : replayText,
      step: replay?.step,
      autoplay: replay?.direction !== undefined,
    };
  }

  /** A replay is shared without the game that is behind it. */
  get state(): StateValues<TilesAttributes> {
    const { replay, isScripted, status, ownText } = this.#session;
    const view = isScripted ? this.view : { ...this.view, moves: undefined };
    const isAuthorsBoard = status.opening !== undefined && status.moves === 0;
    if (replay || !this.hasBoard || isAuthorsBoard) return view;
    // `start` includes all of these.
    return { ...view, size: undefined, merge: undefined, board: undefined, spawn: undefined, start: ownText };
  }

  get hasScript(): boolean {
    return this.#script !== undefined;
  }

  /** Shows the author's moves, if there are any, from their start. */
  showScript(): void {
    if (this.#script !== undefined) this.#session.startReplay(this.#script, true);
  }

  /** Throws, changing nothing, if the game that it asks for is invalid. */
  apply({ spec: given, mode, start, work, isFromScript }: Request): void {
    const started = start === undefined ? undefined : withContext("start", () => sharedGame(start));
    const shared = work === undefined ? started : this.#saved(work, given);
    // A script that sets `state` to what it has just read means the game on show.
    const isOnShow = isFromScript && start === this.#session.ownText;
    const base = shared ? specOf(shared.status) : { game: TILES_ATTRIBUTES.game.default };
    const spec = {
      ...base,
      ...Object.fromEntries(Object.entries<unknown>(given).filter(([, text]) => text !== undefined)),
    };
    const dealsAgain = isFromScript && !isOnShow && (start ?? given.seed ?? given.board) !== undefined;
    this.#open(
      spec,
      mode ?? (shared?.status.isAbstract ? "abstract" : "play"),
      isOnShow ? this.#shared : shared,
      dealsAgain,
    );
    this.#openScript();
  }

  /**
   * A change of game resets all but the seed, and one of size an author's board. Any change ends the author's moves.
   * `shared` takes the place of any shared game.
   */
  change(changes: Partial<GameSpec>, mode: Mode, shared: SharedGame | undefined): void {
    const fresh = changes.game === undefined ? undefined : { game: changes.game, seed: this.#spec.seed };
    const base = fresh && mode !== "change" ? this.#playable(fresh) : (fresh ?? this.#spec);
    const resized = changes.size === undefined ? {} : { board: undefined, spawn: undefined };
    this.#open({ ...base, ...resized, moves: undefined, ...changes }, mode, shared, false);
  }

  openShared(shared: SharedGame): void {
    const spec = { ...specOf(shared.status), seed: this.#spec.seed };
    this.#open(spec, shared.status.isAbstract ? "abstract" : "play", shared, false);
  }

  /** Whole runs merge where pairs would soon stop, unless the reader has a game with pairs. */
  #playable(spec: GameSpec): GameSpec {
    const game = newGame(spec);
    const needsRuns = game.needsRuns() && this.#store.read(ownPath(game, spec)) === undefined;
    game.free();
    return needsRuns ? { ...spec, merge: "group" } : spec;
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
    this.#script = undefined;
  }

  /** Wrong moves throw, and leave their board on show. */
  #openScript(): void {
    const { moves, seed = SCRIPT_SEED } = this.#spec;
    if (moves === undefined || !this.hasBoard) return;
    const setup = { ...this.#spec, merge: this.#session.status.merge };
    this.#script = withContext(`moves="${moves}"`, () => scriptedGame(setup, seed, moves));
    this.showScript();
  }
}

function ownPath(game: TileGame, { seed = "" }: Partial<GameSpec>): string {
  return `${setupOf(game.status())}|${seed}`;
}
