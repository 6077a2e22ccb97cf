import { TileGame, type GameStatus } from "#tiles";
import { TILES_ATTRIBUTES } from "../attributes/tiles";
import { StorageEntry } from "../state/storage-entry";
import { messageOf } from "../support/errors";
import { Playback } from "../ui/playback";
import type { Direction } from "./swipes";

/** A long replay is sped up to last this long. */
const MAX_REPLAY_SECONDS = 40;
/** In moves a second. */
const MIN_REPLAY_SPEED = 4;

/** Which game to play. An absent size or merge rule takes the game's default, and an absent seed is random. */
export interface GameSpec {
  game: string;
  size?: string;
  merge?: string;
  seed?: string;
  /** A shared game to continue from. It is ignored if its game, size or merge rule is another. */
  start?: string;
}

/** Decides which save a figure resumes. */
export interface SavePolicy {
  figureName: string;
  /** Whether the spec was restored or came in a link, and so is not the author's. */
  isSnapshot: boolean;
  /** Called with a save's storage key. If it returns false, the game starts afresh. */
  canResume: (key: string) => boolean;
}

export interface SessionListener {
  /** Called as soon as the position on show changes. `isMove` is false if one game has replaced another. */
  positionChanged: (game: TileGame, isMove: boolean) => void;
  /** Called once a change is complete: saved, and reflected in `status`. */
  changed: () => void;
  report: (message: string) => void;
}

function newGame({ game, size, merge, seed }: GameSpec): TileGame {
  return new TileGame(game, size, merge, seed ?? String(crypto.getRandomValues(new BigUint64Array(1))));
}

function setupOf(game: TileGame): string[] {
  const status = game.status();
  return [status.game, status.size, status.merge];
}

/** The 32-bit FNV-1a hash in base 36. It is part of a storage key, so it must not change. */
function digest(text: string): string {
  return (
    Array.from(text).reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0
  ).toString(36);
}

/** The reader's game, kept in sync with its save, and any replay that is shown in its place. */
export class Session {
  /** The status of `shownGame`. */
  status: GameStatus;
  /** Whether the message about the win has been seen, and should stay hidden. */
  isWinDismissed = false;
  readonly #listener: SessionListener;
  #game = newGame({ game: TILES_ATTRIBUTES.game.default });
  #storage: StorageEntry | undefined;
  #replay: { game: TileGame; playback: Playback; shared: string } | undefined;

  constructor(listener: SessionListener) {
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

  /** The reader's own game so far, as shared text. */
  get ownText(): string {
    return this.#game.share();
  }

  get isUnsaved(): boolean {
    return this.#storage?.hasFailed ?? false;
  }

  /** Starts this game, or resumes the figure's save of it. Throws, changing nothing, if the spec is invalid. */
  open(spec: GameSpec, { figureName, isSnapshot, canResume }: SavePolicy): void {
    const game = newGame(spec);
    const setup = setupOf(game);
    this.#freeReplay();
    this.#replace(game);
    this.#storage = new StorageEntry("tiles", figureName, ...setup, spec.seed ?? "");
    const hasSave = this.#resume(canResume);
    const start = spec.start === undefined ? undefined : TileGame.open(spec.start);
    // A snapshot of the reader's own game continues as that game. Any other start must not overwrite its save.
    if (start && String(setupOf(start)) === String(setup) && !(isSnapshot && start.share() === this.ownText)) {
      this.#replace(start);
      if (hasSave || !isSnapshot) this.#storage = new StorageEntry("tiles", figureName, "start", digest(start.share()));
      this.#resume((key) => !isSnapshot && canResume(key));
    } else {
      start?.free();
    }
    this.isWinDismissed = this.#game.status().isWon;
    this.#gameReplaced();
  }

  /** Loads any moves that another tab has saved. */
  sync(): void {
    if (this.#loadIfChanged()) this.#gameReplaced();
  }

  /**
   * Applies `move` to the latest save of the reader's game, and saves the result. `move` returns false if the position
   * did not change, and then so does this. It does nothing during a replay.
   */
  play(move: (game: TileGame) => boolean): boolean {
    if (this.#replay) return false;
    this.sync();
    const hadWon = this.status.isWon;
    const isMade = move(this.#game);
    if (isMade) {
      this.#listener.positionChanged(this.#game, true);
      this.isWinDismissed = hadWon;
      this.#storage?.write(this.#game.save());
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

  /** Shows a shared game from its start. The reader's own game is left as it is. */
  startReplay(shared: string): void {
    const game = TileGame.open(shared);
    const playback = new Playback(() => {
      if (this.status.moves !== playback.step) {
        game.seek(playback.step);
        this.#listener.positionChanged(game, true);
      }
      this.#changed();
    });
    playback.reset(game.status().moves);
    playback.speed = Math.max(MIN_REPLAY_SPEED, playback.length / MAX_REPLAY_SECONDS);
    game.seek(0);
    this.#freeReplay();
    this.#replay = { game, playback, shared };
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

  /** Loads the save if `canResume` allows it. Returns true if it was loaded, or if it exists and was not allowed. */
  #resume(canResume: SavePolicy["canResume"]): boolean {
    return this.#storage && canResume(this.#storage.key)
      ? this.#loadIfChanged()
      : this.#storage?.readIfChanged() !== undefined;
  }

  #freeReplay(): void {
    this.#replay?.game.free();
    this.#replay = undefined;
  }

  #replace(game: TileGame): void {
    this.#game.free();
    this.#game = game;
  }

  /** Returns true if a new save replaced the game. */
  #loadIfChanged(): boolean {
    const stored = this.#storage?.readIfChanged();
    if (stored === undefined) return false;
    try {
      this.#replace(TileGame.open(stored));
      return true;
    } catch (error) {
      this.#storage?.backUp(stored);
      this.#listener.report(`Your save could not be opened, and has been set aside: ${messageOf(error)}`);
      return false;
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
