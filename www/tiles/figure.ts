import type { Step } from "../attributes/table";
import type { Highlights } from "../exhibit/highlights";
import type { Presentation } from "../exhibit/presentation";
import type { RunTask } from "../support/errors";
import type { Tempo } from "../ui/playback";
import type { Analyst, SheetName } from "./analysis/contracts";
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
  renderControls: () => void;
  /** Updates the controls and redraws the picture. */
  refresh: () => void;
  /** Call when the state has changed: refreshes, and fires `change`. */
  changed: () => void;
  /** Switches to another game, size or merge rule, as the reader's choice. */
  choose: (changes: Partial<GameSpec>) => void;
  /** Starts a game from a position. Returns false, after a message, if `board` is not one. */
  setBoard: (board: string) => boolean;
  /** Plays on from shared text that is a part of the replay. Someone else's game is saved apart from the reader's own. */
  playOn: (shared: string) => void;
  /** Loads what studies a game. */
  analysis: () => Promise<Analyst>;
  openSheet: (name: SheetName) => void;
  closeSheet: () => void;
  /** Visits a shared game that the reader has played before. */
  openShared: (shared: SharedGame) => void;
  /** Rates each move, on the buttons that slide. */
  hint: () => void;
  /** Stops any autoplay and shows a shared game as a replay. */
  startReplay: (shared: string, step?: Step) => void;
}
