import type { MarkKind, Survey, Workbench } from "#nanobots";
import { formatCount, formatInteger } from "../../ui/format";
import { runJob } from "../module";
import type { NamedFile } from "../runs/files";
import { pause, type Desk } from "./desk";

/** A larger model would take too long to keep up with the reader's hand. */
const MOST_VOXELS = 20_000;
const MOST_RESOLUTION = 64;
const PAUSE_MS = 120;
const SHOWN: MarkKind[] = ["yarns", "wormholes"];

/** Plans a small drawing again after each stroke, with Worms, which has the most to show. */
export class LivePlan {
  /** What the latest plan came to. */
  outcome: string | undefined;
  wormholes = 0;
  readonly #desk: Desk;
  #job: AbortController | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  update(bench: Workbench, { resolution, voxels, floating, trespassing }: Survey, { bytes }: NamedFile): void {
    this.stop();
    if (voxels === 0 || voxels > MOST_VOXELS || resolution > MOST_RESOLUTION || floating + trespassing > 0) {
      this.outcome = undefined;
      this.wormholes = 0;
      for (const kind of SHOWN) bench.removeMark(kind);
      return;
    }
    const { signal } = (this.#job = new AbortController());
    void this.#desk.runTask(async () => {
      await pause(PAUSE_MS, signal);
      const plan = await runJob(signal, "makePlan", undefined, bytes, false, { planner: "worms" }, () => undefined);
      const marks = plan.marks.filter(([{ kind }]) => SHOWN.includes(kind));
      for (const [mark] of marks) bench.addMark(mark);
      this.wormholes = marks.find(([{ kind }]) => kind === "wormholes")?.[1] ?? 0;
      const means = marks.flatMap(([{ kind }, count]) => (count > 0 ? formatCount(count, kind.slice(0, -1)) : []));
      const parts = [formatCount(plan.mostBots, "bot"), formatCount(plan.steps, "step"), ...means];
      this.outcome = `Worms’ plan: ${parts.join(", ")}; energy ${formatInteger(plan.energy)}`;
      this.#desk.refresh();
    });
  }

  stop(): void {
    this.#job?.abort();
  }
}
