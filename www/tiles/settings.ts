import { TileGame } from "#tiles";
import type { Parsed, StateValues } from "../attributes/table";
import { TILES_ATTRIBUTES, type TilesAttributes } from "../attributes/tiles";
import { withContext } from "../support/errors";
import { StorageEntry } from "../state/storage-entry";
import type { GameSpec, SavePolicy, Session } from "./session";

export type Mode = Parsed<TilesAttributes["mode"]>;
export const MODES: Record<Mode, string> = { play: "Play", abstract: "Abstract", change: "Change", maximum: "Maximum" };

const DEFAULT_GAME = TILES_ATTRIBUTES.game.default;
const DEFAULT_MODE = TILES_ATTRIBUTES.mode.default;
/** The version of the stored settings' format. */
const VERSION = "1";
/** The keys of the saves that attributes have opened since the page loaded. */
const openedKeys = new Set<string>();

/** Fills in what the attributes leave out: from `start` if there is one, or else from the defaults. */
function withDefaults(spec: Partial<GameSpec>, mode: Mode | undefined): [GameSpec, Mode] {
  const { start } = spec;
  if (start === undefined) return [{ ...spec, game: spec.game ?? DEFAULT_GAME }, mode ?? DEFAULT_MODE];
  const started = withContext("start", () => TileGame.open(start));
  const { game, size, merge, isAbstract } = started.status();
  started.free();
  return [
    {
      ...spec,
      game: spec.game ?? game,
      size: spec.size ?? size,
      merge: spec.merge ?? (isAbstract ? undefined : merge),
    },
    mode ?? (isAbstract ? "abstract" : "play"),
  ];
}

/** The game and mode on show: the author's, until the reader picks others, which are then remembered. */
export class Settings {
  readonly #session: Session;
  #mode: Mode = "play";
  #spec: GameSpec = { game: DEFAULT_GAME };
  #figureName = "";
  #isSnapshot = false;
  #storage: StorageEntry | undefined;

  constructor(session: Session) {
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

  get state(): StateValues<TilesAttributes> {
    const { size, merge, seed } = this.#spec;
    const { status, replay, replayText, ownText } = this.#session;
    const mode = this.#mode;
    const hasBoard = mode === "play" || mode === "abstract";
    return {
      game: replay ? this.#spec.game : status.game,
      mode,
      // `start` includes the size and the merge rule.
      ...(hasBoard
        ? { seed, start: ownText }
        : { size, merge: merge as Parsed<TilesAttributes["merge"]> | undefined, seed }),
      replay: replayText,
      step: replay?.step,
      autoplay: replay?.direction !== undefined,
    };
  }

  /** Applies the author's settings, and then any that the reader saved. Throws, changing nothing, if they are invalid. */
  applyAuthored(given: Partial<GameSpec>, givenMode: Mode | undefined, figureName: string, isSnapshot: boolean): void {
    const [spec, mode] = withDefaults(given, givenMode);
    // A script that sets the same seed or start again expects its opening position, not the game played since.
    const canResume = (key: string): boolean => {
      const isFirstUse = !openedKeys.has(key);
      openedKeys.add(key);
      return isFirstUse || (spec.start === undefined ? spec.seed === undefined : isSnapshot);
    };
    this.#figureName = figureName;
    this.#isSnapshot = isSnapshot;
    this.#open(spec, mode, canResume);
    this.#storage = new StorageEntry(
      "tiles",
      figureName,
      "settings",
      mode,
      spec.game,
      spec.size ?? "",
      spec.merge ?? "",
    );
    const [version, savedMode = "", game = "", size, merge] = this.#storage.readIfChanged()?.split("~") ?? [];
    if (isSnapshot || version !== VERSION || !Object.hasOwn(MODES, savedMode)) return;
    try {
      this.#open(
        { game, size: size || undefined, merge: merge || undefined, seed: spec.seed, start: spec.start },
        savedMode as Mode,
        () => true,
      );
    } catch {
      // The saved settings are damaged. They are only a preference, so keep the author's.
    }
  }

  /** Applies and saves the reader's choice. A change of game resets the size, the merge rule and the start. */
  change(changes: Partial<GameSpec>, mode: Mode): void {
    const base: GameSpec = changes.game === undefined ? this.#spec : { game: changes.game, seed: this.#spec.seed };
    // A snapshot's start is out of date if moves have been made since.
    const start = this.#isSnapshot && base.start ? this.#session.ownText : base.start;
    this.#open({ ...base, ...changes, start }, mode, () => true);
    const { size = "", merge = "" } = this.#spec;
    this.#storage?.write([VERSION, mode, this.#session.status.game, size, merge].join("~"));
  }

  #open(spec: GameSpec, mode: Mode, canResume: SavePolicy["canResume"]): void {
    const policy = { figureName: this.#figureName, isSnapshot: this.#isSnapshot, canResume };
    this.#session.open(mode === "abstract" ? { ...spec, merge: "any" } : spec, policy);
    this.#spec = spec;
    this.#mode = mode;
  }
}
