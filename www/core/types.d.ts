// The public interface of `cubelab/core`. docs/library.md says what it all means.

/** A whole number, or its digits. */
export type Whole = bigint | number | string;
/** A file's bytes, gzipped or not. */
export type Bytes = Uint8Array | ArrayBuffer;
export type Direction = "left" | "right" | "up" | "down";

export interface Cancellable {
  /** Aborting it stops the work, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

export interface Progress {
  /** Such as `Planning`. */
  stage: string;
  /** How much of that stage is done, from 0 to 1. */
  share: number;
  /** While planning, that of the best plan so far. */
  energy?: bigint;
}

export interface Watchable extends Cancellable {
  onProgress?: (progress: Progress) => void;
}

/** At least one model is needed, and a missing one is empty. */
export interface Problem {
  source?: Bytes;
  target?: Bytes;
  lightning?: boolean;
}

export interface Valid {
  valid: true;
  energy: bigint;
  steps: number;
  high_steps: number;
  max_bots: number;
}

export interface Invalid {
  valid: false;
  /** The step that fails, counted from 1. */
  step: number;
  error: string;
}

export interface PlanOptions extends Problem, Watchable {
  planner?: "best" | "pillars" | "worms" | "sweep";
  /** Use no seed above this, from 1 to 40. */
  bots?: number;
  /** How long to improve the plan; by default 1 to 30, with the model's size. */
  seconds?: number;
  seed?: number;
}

export type ImportOptions = ({ file: Bytes } | { word: string }) &
  Watchable & {
    resolution?: number;
    up?: "x" | "y" | "z" | "minus-x" | "minus-y" | "minus-z";
    fill?: "solid" | "shell";
    floating?: "tie" | "drop";
  };

export interface Imported {
  /** An .mdl file, which is well-formed. */
  model: Uint8Array;
  resolution: number;
  voxels: number;
  notes: string[];
  warnings: string[];
}

export const expogo: {
  /** The shortest path's letters, or `null` if there is none. */
  path(x: Whole, y: Whole): Promise<string | null>;
};

export const tiles: {
  /** Slides a board, and adds no tile. Rows run from the top, and 0 is an empty cell. */
  move(
    board: number[][],
    direction: Direction,
    options?: { game?: string; merge?: "pair" | "group" },
  ): Promise<{ after: number[][]; points: number }>;
  /** `coins` is a family's name or a list. Each result is `null` if there is none. */
  change(
    coins: string | Whole[],
    amount: Whole,
    options?: Cancellable,
  ): Promise<{ greedy: bigint[] | null; optimal: bigint[] | null }>;
  /** The largest total of the abstract game, or a bound where it is not known. */
  maximum(
    family: string | Whole[],
    cells: number,
    options?: Cancellable,
  ): Promise<{ max_total: bigint } | { max_total: null; at_least: bigint }>;
};

export const bots: {
  /** Makes a model of a .vox, STL, OBJ or .mdl file, or of a word. */
  import(options: ImportOptions): Promise<Imported>;
  plan(options: PlanOptions): Promise<Valid & { trace: Uint8Array }>;
  /** The trace may also be text. One that breaks a rule resolves as invalid. */
  check(options: Problem & Cancellable & { trace: Bytes | string }): Promise<Valid | Invalid>;
};
