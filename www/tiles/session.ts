import { TileGame, type GameStatus } from "#tiles";
import { TILES_ATTRIBUTES } from "../attributes/tiles";
import type { WorkStore } from "../state/work-store";
import { messageOf } from "../support/errors";
import { Playback, type Tempo } from "../ui/playback";
import { newGame } from "./game-spec";
import type { Direction } from "./swipes";

/** A long replay is sped up to last this long. */
const MAX_REPLAY_SECONDS = 40;
/** In moves a second. */
const MIN_REPLAY_SPEED = 4;
/** An author's moves are meant to be followed one by one. */
const MIN_SCRIPT_SPEED = 1.25;

export interface SessionListener {
  readonly tempo: Tempo;
  /** Called as soon as the position on show changes. `isMove` is false if one game has replaced another. */
  positionChanged: (game: TileGame, isMove: boolean) => void;
  /** Called once a change is complete: saved, and reflected in `status`. */
  changed: () => void;
  report: (message: string) => void;
}

/** The reader's game, kept in sync with its save, and any replay that is shown in its place. */
export class Session {
  /** The status of `shownGame`. */
  status: GameStatus;
  /** Whether any move has been made since the figure started. */
  hasMoved = false;
  readonly #listener: SessionListener;
  #game = newGame({ game: TILES_ATTRIBUTES.game.default });
  readonly #store: WorkStore;
  #path: string | undefined;
  #lastSeen: string | undefined;
  #hasSaveFailed = false;
  #replay: { game: TileGame; playback: Playback; shared: string; isScripted: boolean } | undefined;

  constructor(store: WorkStore, listener: SessionListener) {
    this.#store = store;
    this.#listener = listener;
    this.status = this.#game.status();
  }

  /** The replay's game if there is one, or else the reader's. */
  get shownGame(): TileGame {
    return this.#replay?.game ?? this.#game;
  }

  get replay(): Playback | undefined {
    return this.#replay?.playback;
  }

  /** The game that is being replayed, as shared text. */
  get replayText(): string | undefined {
    return this.#replay?.shared;
  }

  /** Whether the replay is of an author's `moves`. */
  get isScripted(): boolean {
    return this.#replay?.isScripted ?? false;
  }

  /** The reader's own game so far, as shared text. */
  get ownText(): string {
    return this.#game.share();
  }

  /** Whether the last move could not be saved. */
  get isUnsaved(): boolean {
    return this.#hasSaveFailed;
  }

  /**
   * Resumes the save at `path`, or else starts from `opening`, which it takes over. With `dealsAgain` it shows the
   * opening even if there is a save, which Undo then leads back to.
   */
  open(path: string, opening: TileGame, dealsAgain: boolean): void {
    this.#freeReplay();
    this.#path = path;
    this.#lastSeen = undefined;
    this.#hasSaveFailed = false;
    const saved = this.#readIfChanged();
    if (saved && dealsAgain && saved.share() !== opening.share()) saved.continueWith(opening);
    if (saved) opening.free();
    this.#replace(saved ?? opening);
    // Nothing is stored until the first move, but the same tiles must still be there after a change of mode.
    if (!saved || dealsAgain) this.#hold();
    this.#gameReplaced();
  }

  /** Loads any moves that another tab has saved. */
  sync(): void {
    const saved = this.#readIfChanged();
    if (!saved) return;
    this.#replace(saved);
    this.#gameReplaced();
  }

  /**
   * Applies `move` to the latest save of the reader's game, and saves the result. `move` returns false if the position
   * did not change, and then so does this. It does nothing during a replay.
   */
  play(move: (game: TileGame) => boolean): boolean {
    if (this.#replay) return false;
    this.sync();
    const isMade = move(this.#game);
    if (isMade) {
      this.#listener.positionChanged(this.#game, true);
      this.#save();
      this.hasMoved = true;
      this.#changed();
    } else {
      // The selection may still have changed.
      this.status = this.#game.status();
    }
    return isMade;
  }

  slide(direction: Direction): void {
    this.play((game) => game.slide(direction));
  }

  add(): void {
    this.play((game) => game.add());
  }

  merge(): void {
    this.play((game) => game.merge());
  }

  tap(cell: number): void {
    this.play((game) => game.tap(cell));
  }

  undo(): void {
    this.play((game) => game.undo());
  }

  redo(): void {
    this.play((game) => game.redo());
  }

  restart(): void {
    this.play((game) => {
      game.restart();
      return true;
    });
  }

  /** Starts a game at the position of `shared`, which has this one's setup. Undo leads back to this one. */
  continueFrom(shared: string): void {
    const opening = TileGame.open(shared);
    this.play((game) => {
      game.continueWith(opening);
      return true;
    });
    opening.free();
  }

  /** Shows a shared game from its start. The reader's own game is left as it is. */
  startReplay(shared: string, isScripted = false): void {
    const game = TileGame.open(shared);
    const playback = new Playback(this.#listener.tempo, () => {
      if (this.status.moves !== playback.step) {
        game.seek(playback.step);
        this.#listener.positionChanged(game, true);
      }
      this.#changed();
    });
    playback.reset(game.status().moves);
    playback.speed = Math.max(isScripted ? MIN_SCRIPT_SPEED : MIN_REPLAY_SPEED, playback.length / MAX_REPLAY_SECONDS);
    game.seek(0);
    this.#freeReplay();
    this.#replay = { game, playback, shared, isScripted };
    this.#gameReplaced();
  }

  stopReplay(): void {
    this.#freeReplay();
    this.#gameReplaced();
  }

  free(): void {
    this.#freeReplay();
    this.#game.free();
  }

  #freeReplay(): void {
    this.#replay?.game.free();
    this.#replay = undefined;
  }

  #replace(game: TileGame): void {
    this.#game.free();
    this.#game = game;
  }

  #save(): void {
    if (this.#path === undefined) return;
    const text = this.#game.save();
    this.#hasSaveFailed = text === undefined || !this.#store.write(this.#path, text);
    this.#lastSeen = text ?? this.#lastSeen;
  }

  #hold(): void {
    const text = this.#game.save();
    if (this.#path !== undefined && text !== undefined) this.#store.hold(this.#path, (this.#lastSeen = text));
  }

  /** The saved game, if it differs from what this session last read or wrote. */
  #readIfChanged(): TileGame | undefined {
    if (this.#path === undefined) return undefined;
    const text = this.#store.read(this.#path);
    if (text === undefined || text === this.#lastSeen) return undefined;
    this.#lastSeen = text;
    try {
      return TileGame.open(text);
    } catch (error) {
      this.#hasSaveFailed = !this.#store.backUp(this.#path, text);
      this.#listener.report(`Your save could not be opened, and has been set aside: ${messageOf(error)}`);
      return undefined;
    }
  }

  #gameReplaced(): void {
    this.#listener.positionChanged(this.shownGame, false);
    this.#changed();
  }

  #changed(): void {
    this.status = this.shownGame.status();
    this.#listener.changed();
  }
}
