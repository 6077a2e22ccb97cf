// What the elements in a page's prose use of a figure. None of it is public.
import type { CubelabElement } from "../types";

/** One of a figure's values. */
export interface FigureValue {
  /** As the element's property of this name has it. `null` if there is none. */
  value: number | bigint | string | null;
  /** For the prose, where that is not just the value. */
  text?: string;
  /** True while it is still being worked out. */
  isPending?: boolean;
  /** Present for an input. It gets whatever the reader has typed or dragged. */
  set?: (text: string) => void;
  /** Present for an input that is a whole number. */
  range?: [min: number, max: number];
}

export type FigureValues = Partial<Record<string, FigureValue>>;

/** Registered symbols, since the loader and its parts are bundled separately. */
export const VALUES = Symbol.for("cubelab.values");
export const POINT = Symbol.for("cubelab.point");

/** Fires on a figure whenever its values may have changed. */
export const REFRESH_EVENT = "cubelab-refresh";

export interface ProseTarget extends HTMLElement, CubelabElement {
  /** `undefined` until the figure has loaded. */
  readonly [VALUES]: FigureValues | undefined;
  /** Highlights these parts in place of those that the `highlight` attribute names, until it gets `undefined`. */
  [POINT](parts: string | undefined): void;
}
