import type { Highlights } from "../exhibit/highlights";
import type { Presentation } from "../exhibit/presentation";
import type { RunTask } from "../support/errors";
import type { Tempo } from "../ui/playback";
import type { GameSpec } from "./game-spec";
import type { SharedGame } from "./shared-games";

/** What the parts of the tiles exhibit can ask of it. */
export interface Figure {
  readonly host: HTMLElement;
  readonly card: HTMLElement;
  readonly tempo: Tempo;
  readonly highlights: Highlights;
  readonly presentation: Presentation;
  runTask: RunTask;
  /** Updates the controls and redraws the picture. */
  refresh: () => void;
  /** Call when the state has changed: refreshes, and fires `change`. */
  changed: () => void;
  /** Switches to another game, size or merge rule, as the reader's choice. */
  choose: (changes: Partial<GameSpec>) => void;
  /** Visits a shared game that the reader has played before. */
  openShared: (shared: SharedGame) => void;
  /** Rates each move, on the buttons that slide. */
  hint: () => void;
  /** Stops any autoplay and shows a shared game as a replay. */
  startReplay: (shared: string) => void;
}
