import type { Camera } from "#nanobots";
import type { RunTask } from "../../support/errors";
import type { NamedFile } from "../runs/files";

/** What the editor and the importer need of the figure around them. */
export interface Desk {
  readonly host: HTMLElement;
  readonly camera: Camera;
  readonly runTask: RunTask;
  refresh: () => void;
  /** Refreshes, clears any message, and tells the page. */
  changed: () => void;
  /** Frames the model again. */
  refit: () => void;
  /** Returns to the replay. */
  leave: () => void;
  build: (model: NamedFile, showsWormholes: boolean) => void;
  openFiles: (files: File[]) => void;
}

/** Waits for a pause in the reader's input: the next input aborts `signal`. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
