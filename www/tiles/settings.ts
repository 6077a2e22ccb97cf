import { Slot } from "./slot";
import type { Choice, Table } from "./table";

export const MODES = { play: "Play", abstract: "Abstract", change: "Change", maximum: "Maximum" };
export type Mode = keyof typeof MODES;

const VERSION = "1";
/** The saves that attributes have opened since the page loaded. */
const opened = new Set<string>();

/** The game and mode on show: the author's, until the reader picks others, which are then remembered. */
export class Settings {
  readonly #table: Table;
  #mode: Mode = "play";
  #choice: Choice = { game: "2048" };
  #figure = "";
  #slot: Slot | undefined;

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

  /** Takes the author's settings. Throws, changing nothing, if they are wrong. */
  begin(choice: Choice, mode: Mode, figure: string): void {
    // A script that names a seed again expects that seed's opening, not the game that it has since played.
    const isResumable = (key: string): boolean => {
      const isFirstUse = !opened.has(key);
      opened.add(key);
      return isFirstUse || choice.seed === undefined;
    };
    this.#figure = figure;
    this.#open(choice, mode, isResumable);
    this.#slot = new Slot(figure, "settings", mode, choice.game, choice.size ?? "", choice.merge ?? "");
    const [version, savedMode = "", game = "", size, merge] = this.#slot.readIfChanged()?.split("~") ?? [];
    if (version !== VERSION || !(savedMode in MODES)) return;
    try {
      this.#open(
        { game, size: size || undefined, merge: merge || undefined, seed: choice.seed },
        savedMode as Mode,
        () => true,
      );
    } catch {
      // Damaged settings are only a preference, and the author's stand.
    }
  }

  /** Takes the reader's. Another game brings its own size and merge rule. */
  change(changes: Partial<Choice>, mode: Mode): void {
    const base = changes.game === undefined ? this.#choice : { game: changes.game, seed: this.#choice.seed };
    this.#open({ ...base, ...changes }, mode, () => true);
    const { size = "", merge = "" } = this.#choice;
    this.#slot?.write([VERSION, mode, this.#table.status.game, size, merge].join("~"));
  }

  #open(choice: Choice, mode: Mode, isResumable: (key: string) => boolean): void {
    this.#table.open(mode === "abstract" ? { ...choice, merge: "any" } : choice, this.#figure, isResumable);
    this.#choice = choice;
    this.#mode = mode;
  }
}
