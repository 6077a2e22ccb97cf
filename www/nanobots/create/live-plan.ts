import type { DrawingStatus, EditorScene, OverlayKind } from "#editor";
import { delay } from "../../support/pacing";
import { formatCount, formatInteger } from "../../ui/format";
import type { NamedModel } from "../files/model";
import type { Figure } from "../mode";
import { runSolver } from "../modules";

/** A larger model takes too long to plan between strokes. */
const MAX_VOXELS = 20_000;
const MAX_RESOLUTION = 64;
const DEBOUNCE_MS = 120;
const SHOWN: OverlayKind[] = ["yarns", "wormholes"];

/** Plans a small drawing again after each stroke, with Worms, whose yarns and wormholes can be shown. */
export class LivePlan {
  /** A summary of the latest plan. */
  outcome: string | undefined;
  wormholes = 0;
  readonly #figure: Figure;
  #job: AbortController | undefined;

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  update(scene: EditorScene, { resolution, voxels, floating, onMargins }: DrawingStatus, { bytes }: NamedModel): void {
    this.stop();
    if (voxels === 0 || voxels > MAX_VOXELS || resolution > MAX_RESOLUTION || floating + onMargins > 0) {
      this.outcome = undefined;
      this.wormholes = 0;
      for (const kind of SHOWN) scene.removeOverlay(kind);
      return;
    }
    const { signal } = (this.#job = new AbortController());
    void this.#figure.runTask(async () => {
      await delay(DEBOUNCE_MS, signal);
      const plan = await runSolver(signal, "makePlan", undefined, bytes, false, { planner: "worms" }, () => undefined);
      const overlays = plan.overlays.filter(([{ kind }]) => SHOWN.includes(kind));
      for (const [overlay] of overlays) scene.addOverlay(overlay);
      this.wormholes = overlays.find(([{ kind }]) => kind === "wormholes")?.[1] ?? 0;
      const counts = overlays.flatMap(([{ kind }, count]) => (count > 0 ? formatCount(count, kind.slice(0, -1)) : []));
      const parts = [formatCount(plan.maxBots, "bot"), formatCount(plan.steps, "step"), ...counts];
      this.outcome = `Worms’ plan: ${parts.join(", ")}; energy ${formatInteger(plan.energy)}`;
      this.#figure.refresh();
    });
  }

  stop(): void {
    this.#job?.abort();
  }
}
