import type { NanobotsExhibit } from "../nanobots/exhibit";
import { PRESENTATION } from "../state/attributes";
import { once } from "../support/once";
import type { Bot, Nanobots } from "../types";
import { ExhibitElement } from "./exhibit-element";

const attributes = [
  "model",
  "source",
  "trace",
  "compare",
  "rules",
  "planner",
  "step",
  "layer",
  "autoplay",
  "camera",
  "resolution",
  "cut",
  "colour",
  "ghost",
  "edit",
  "crew",
  "sharding",
  "seconds",
  "overlays",
  "tour",
];
const load = once(async () => (await import("../nanobots/exhibit")).create);

const read = (exhibit: NanobotsExhibit | undefined): Pick<Nanobots, "energy" | "bots"> => ({
  energy: exhibit?.viewer.lane?.moment.energy ?? 0n,
  bots: exhibit?.viewer.lane?.moment.bots ?? [],
});

export class NanobotsElement extends ExhibitElement<NanobotsExhibit, ReturnType<typeof read>> implements Nanobots {
  static readonly observedAttributes = [...attributes, ...PRESENTATION];

  constructor() {
    super({ name: "nanobots", title: "Nanobots: a model built voxel by voxel", attributes, load, read });
  }

  get energy(): bigint {
    return this.readings.energy;
  }

  get bots(): Bot[] {
    return this.readings.bots;
  }

  override seek(step: number): Promise<void> {
    return this.whenLoaded((exhibit) => exhibit.afterLoading(() => exhibit.viewer.playback.seek(step)));
  }

  override play(): void {
    void this.whenLoaded((exhibit) => exhibit.afterLoading(() => exhibit.viewer.transport.play()));
  }

  override pause(): void {
    void this.whenLoaded((exhibit) => exhibit.afterLoading(() => exhibit.viewer.transport.pause()));
  }
}
