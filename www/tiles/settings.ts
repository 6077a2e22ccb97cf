import { TilesScene } from "#tiles";
import type { Parsed, StateValues } from "../attributes/table";
import { TILES_ATTRIBUTES, type TilesAttributes } from "../attributes/tiles";
import { withContext } from "../support/errors";
import { StorageEntry } from "../state/storage-entry";
import type { Choice, Resuming, Table } from "./table";

export type Mode = Parsed<TilesAttributes["mode"]>;
export const MODES: Record<Mode, string> = { play: "Play", abstract: "Abstract", change: "Change", maximum: "Maximum" };

const DEFAULT_GAME = TILES_ATTRIBUTES.game.default;
const DEFAULT_MODE = TILES_ATTRIBUTES.mode.default;
const VERSION = "1";
/** The saves that attributes have opened since the page loaded. */
const opened = new Set<string>();

/** A start brings whatever the other attributes leave unsaid. */
function completed(choice: Partial<Choice>, mode: Mode | undefined): [Choice, Mode] {
  const { start } = choice;
  if (start === undefined) return [{ ...choice, game: choice.game ?? DEFAULT_GAME }, mode ?? DEFAULT_MODE];
  const scene = withContext("start", () => TilesScene.open(start));
  const { game, size, merge } = scene.status();
  scene.free();
  const isAbstract = merge === "any";
  return [
    {
      ...choice,
      game: choice.game ?? game,
      size: choice.size ?? size,
      merge: choice.merge ?? (isAbstract ? undefined : merge),
    },
    mode ?? (isAbstract ? "abstract" : "play"),
  ];
}

/** The game and mode on show: the author's, until the reader picks others, which are then remembered. */
export class Settings {
  readonly #table: Table;
  #mode: Mode = "play";
  #choice: Choice = { game: DEFAULT_GAME };
  #figure = "";
  #isSnapshot = false;
  #storage: StorageEntry | undefined;

  constructor(table: Table) {
    this.#table = table;
  }

  /** A replay is always of a board. */
  get mode(): Mode {
    if (!this.#table.replay) return this.#mode;
    return this.#table.status.merge === "any" ? "abstract" : "play";
  }

  get hasBoard(): boolean {
    return this.mode === "play" || this.mode === "abstract";
  }

  get state(): StateValues<TilesAttributes> {
    const { size, merge, seed } = this.#choice;
    const { status, replay, replayed, shared } = this.#table;
    const mode = this.#mode;
    const hasBoard = mode === "play" || mode === "abstract";
    return {
      game: replay ? this.#choice.game : status.game,
      mode,
      // A start has its own size and rule.
      ...(hasBoard
        ? { seed, start: shared }
        : { size, merge: merge as Parsed<TilesAttributes["merge"]> | undefined, seed }),
      replay: replayed,
      step: replay?.step,
      autoplay: replay?.direction !== undefined,
    };
  }

  /** Takes the author's settings. Throws, changing nothing, if they are wrong. */
  begin(given: Partial<Choice>, givenMode: Mode | undefined, figure: string, isSnapshot: boolean): void {
    const [choice, mode] = completed(given, givenMode);
    // A script that names a seed again expects that seed's opening, not the game that it has since played.
    const isResumable = (key: string): boolean => {
      const isFirstUse = !opened.has(key);
      opened.add(key);
      return isFirstUse || (choice.start === undefined ? choice.seed === undefined : isSnapshot);
    };
    this.#figure = figure;
    this.#isSnapshot = isSnapshot;
    this.#open(choice, mode, isResumable);
    this.#storage = new StorageEntry(
      "tiles",
      figure,
      "settings",
      mode,
      choice.game,
      choice.size ?? "",
      choice.merge ?? "",
    );
    const [version, savedMode = "", game = "", size, merge] = this.#storage.readIfChanged()?.split("~") ?? [];
    if (isSnapshot || version !== VERSION || !Object.hasOwn(MODES, savedMode)) return;
    try {
      this.#open(
        { game, size: size || undefined, merge: merge || undefined, seed: choice.seed, start: choice.start },
        savedMode as Mode,
        () => true,
      );
    } catch {
      // Damaged settings are only a preference, and the author's stand.
    }
  }

  /** Takes the reader's. Another game brings its own size and merge rule. */
  change(changes: Partial<Choice>, mode: Mode): void {
    const base: Choice = changes.game === undefined ? this.#choice : { game: changes.game, seed: this.#choice.seed };
    // A snapshot was of one moment, and the game may have moved on since.
    const start = this.#isSnapshot && base.start ? this.#table.shared : base.start;
    this.#open({ ...base, ...changes, start }, mode, () => true);
    const { size = "", merge = "" } = this.#choice;
    this.#storage?.write([VERSION, mode, this.#table.status.game, size, merge].join("~"));
  }

  #open(choice: Choice, mode: Mode, isResumable: Resuming["isResumable"]): void {
    const resuming = { figure: this.#figure, isSnapshot: this.#isSnapshot, isResumable };
    this.#table.open(mode === "abstract" ? { ...choice, merge: "any" } : choice, resuming);
    this.#choice = choice;
    this.#mode = mode;
  }
}
