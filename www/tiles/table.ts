import { TilesScene, type TilesStatus } from "#tiles";
import { messageOf } from "../support/errors";
import { prefersMotion } from "../support/motion";
import { Playback } from "../ui/playback";
import { StorageEntry } from "../state/storage-entry";
import type { Direction } from "./swipes";

const REPLAY_SECONDS = 40;
const LEAST_REPLAY_SPEED = 4;

/** What is absent follows the game. */
export interface Choice {
  game: string;
  size?: string;
  merge?: string;
  seed?: string;
  /** A shared game to play on from, if it is of this game and board. */
  start?: string;
}

/** Which save a figure takes up. */
export interface Resuming {
  figure: string;
  /** Whether the choice is a state that was left a moment ago or came in a link, and not the author's. */
  isSnapshot: boolean;
  isResumable: (key: string) => boolean;
}

export interface TableEvents {
  onChange: () => void;
  onTrouble: (message: string) => void;
}

function deal({ game, size, merge, seed }: Choice): TilesScene {
  return new TilesScene(game, size, merge, seed ?? String(crypto.getRandomValues(new BigUint64Array(1))));
}

function setupOf(scene: TilesScene): string[] {
  const { game, size, merge } = scene.status();
  return [game, size, merge];
}

/** A short name for a long text (FNV-1a). */
function digest(text: string): string {
  return (
    Array.from(text).reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0
  ).toString(36);
}

/** The reader's game, kept in step with its save, and the replay that may lie over it. */
export class Table {
  status: TilesStatus;
  /** Whether the win has been seen and waved away. */
  isPlayingOn = false;
  readonly #events: TableEvents;
  #game = deal({ game: "2048" });
  #storage: StorageEntry | undefined;
  #replay: { scene: TilesScene; playback: Playback; shared: string } | undefined;

  constructor(events: TableEvents) {
    this.#events = events;
    this.status = this.#game.status();
  }

  /** What is on show. */
  get scene(): TilesScene {
    return this.#replay?.scene ?? this.#game;
  }

  get replay(): Playback | undefined {
    return this.#replay?.playback;
  }

  /** The game that is being replayed. */
  get replayed(): string | undefined {
    return this.#replay?.shared;
  }

  /** The reader's own game up to now. */
  get shared(): string {
    return this.#game.share();
  }

  get isUnsaved(): boolean {
    return this.#storage?.hasFailed ?? false;
  }

  /** Resumes the figure's save for this choice, unless `isResumable` turns its key down. Throws on a wrong choice. */
  open(choice: Choice, { figure, isSnapshot, isResumable }: Resuming): void {
    const scene = deal(choice);
    const setup = setupOf(scene);
    this.#dropReplay();
    this.#replace(scene);
    this.#storage = new StorageEntry("tiles", figure, ...setup, choice.seed ?? "");
    const hasSave = this.#resume(isResumable);
    const start = choice.start === undefined ? undefined : TilesScene.open(choice.start);
    // A snapshot of the reader's own game goes on as that game. Any other start is saved apart from it.
    if (start && String(setupOf(start)) === String(setup) && !(isSnapshot && start.share() === this.shared)) {
      this.#replace(start);
      if (hasSave || !isSnapshot) this.#storage = new StorageEntry("tiles", figure, "start", digest(start.share()));
      this.#resume((key) => !isSnapshot && isResumable(key));
    } else {
      start?.free();
    }
    this.isPlayingOn = this.#game.status().isWon;
    this.#changed();
  }

  /** Takes up whatever another tab has played. */
  sync(): void {
    if (this.#catchUp()) this.#changed();
  }

  /** Makes a move on the latest save, and saves the result. Tells whether anything happened. */
  act(move: (game: TilesScene) => boolean): boolean {
    if (this.#replay) return false;
    this.sync();
    const hadWon = this.status.isWon;
    this.#game.isAnimated = prefersMotion();
    const isMade = move(this.#game);
    if (isMade) {
      this.isPlayingOn = hadWon;
      this.#storage?.write(this.#game.save());
    }
    this.#changed(isMade);
    return isMade;
  }

  slide(direction: Direction): void {
    this.act((game) => game.slide(direction));
  }

  undo(): void {
    this.act((game) => game.undo());
  }

  redo(): void {
    this.act((game) => game.redo());
  }

  restart(): void {
    this.act((game) => {
      game.restart();
      return true;
    });
  }

  /** Shows a shared game from its start. The reader's own is left as it is. */
  watch(shared: string): void {
    const scene = TilesScene.open(shared);
    const playback = new Playback(() => {
      scene.isAnimated = prefersMotion();
      if (this.status.moves !== playback.step) scene.seek(playback.step);
      this.#changed();
    });
    playback.reset(scene.status().moves);
    playback.speed = Math.max(LEAST_REPLAY_SPEED, playback.length / REPLAY_SECONDS);
    scene.seek(0);
    this.#dropReplay();
    this.#replay = { scene, playback, shared };
    this.#changed();
  }

  stopWatching(): void {
    this.#dropReplay();
    this.#changed();
  }

  free(): void {
    this.#dropReplay();
    this.#game.free();
  }

  /** Tells whether there is a save, taken up or not. */
  #resume(isResumable: Resuming["isResumable"]): boolean {
    return this.#storage && isResumable(this.#storage.key)
      ? this.#catchUp()
      : this.#storage?.readIfChanged() !== undefined;
  }

  #dropReplay(): void {
    this.#replay?.scene.free();
    this.#replay = undefined;
  }

  #replace(game: TilesScene): void {
    this.#game.free();
    this.#game = game;
  }

  #catchUp(): boolean {
    const stored = this.#storage?.readIfChanged();
    if (stored === undefined) return false;
    try {
      this.#replace(TilesScene.open(stored));
      return true;
    } catch (error) {
      this.#storage?.backUp(stored);
      this.#events.onTrouble(`Your save could not be opened, and has been set aside: ${messageOf(error)}`);
      return false;
    }
  }

  #changed(isNews = true): void {
    this.status = this.scene.status();
    if (isNews) this.#events.onChange();
  }
}
