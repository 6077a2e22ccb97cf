// What the rest of the exhibit knows of the analysis, which it loads on demand.
import type { Hint, SearchInput } from "#player";
import type { GameStatus } from "#tiles";
import type { TemplateResult } from "lit-html";

export type SheetName = "review" | "perfect" | "graph" | "setUp";

/** A tool that takes the place of the options. */
export interface Sheet {
  /** Once this is false, for the game on show, the sheet closes. */
  readonly isInPlace: boolean;
  /** Replaces the line under the board. */
  readonly prompt?: TemplateResult | string | undefined;
  open?: () => unknown;
  /** Takes over the taps on the board. */
  tap?: (cell: number) => void;
  template: () => TemplateResult;
}

/** The largest total that sliding really reaches on a small board, to set beside the theorem's. */
export interface SlidingTotals {
  /** Starts the work if it is quick. */
  prepare: (status: GameStatus, size: string, cells: number) => void;
  /** `bound` is the theorem's total, in the game's own tiles. */
  template: (status: GameStatus, size: string, bound: bigint) => TemplateResult;
}

export interface Analyst {
  readonly slidingMaximum: SlidingTotals;
  /** Exactly if the game is solved, and otherwise by a search of `milliseconds`. */
  rate: (signal: AbortSignal, status: GameStatus, input: SearchInput, milliseconds: number) => Promise<Hint>;
}
