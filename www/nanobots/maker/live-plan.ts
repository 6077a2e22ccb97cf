import type { Survey, Workbench } from "#nanobots";
import { counted } from "../../ui/controls";
import type { NamedFile } from "../files";
import { runJob } from "../module";
import { pause, type Desk } from "./desk";

/** A larger model would take too long to keep up with the reader's hand. */
const MOST_VOXELS = 20_000;
const PAUSE_MS = 120;

/** Plans a small drawing again after each stroke. */
export class LivePlan {
  /** What the latest plan came to. */
  outcome: string | undefined;
  readonly #desk: Desk;
  #job: AbortController | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  update(_bench: Workbench, { voxels, floating, trespassing }: Survey, { bytes }: NamedFile): void {
    this.stop();
    if (voxels === 0 || voxels > MOST_VOXELS || floating + trespassing > 0) {
      this.outcome = undefined;
      return;
    }
    const { signal } = (this.#job = new AbortController());
    void this.#desk.attempt(async () => {
      await pause(PAUSE_MS, signal);
      const trace = await runJob(signal, "planTrace", undefined, bytes, false, "best");
      const { steps } = await runJob(signal, "checkTrace", undefined, bytes, false, trace);
      this.outcome = `Planned in ${counted(steps, "step")}.`;
      this.#desk.refresh();
    });
  }

  stop(): void {
    this.#job?.abort();
  }
}
