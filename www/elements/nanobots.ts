import type { BotStatus } from "#nanobots";
import type { NanobotsExhibit } from "../nanobots/exhibit";
import { ExhibitElement } from "./exhibit-element";

export class NanobotsElement extends ExhibitElement<NanobotsExhibit> {
  static readonly observedAttributes = [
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
  ];

  constructor() {
    super("nanobots", async (host, card) => (await import("../nanobots/exhibit")).create(host, card));
  }

  /** How many steps can be played: all of them, or those before a fault. */
  get steps(): number {
    return this.exhibit?.viewer.playback.length ?? 0;
  }

  /** Steps done; 0 is the start. */
  get step(): number {
    return this.exhibit?.viewer.playback.step ?? 0;
  }

  set step(step: number) {
    void this.seek(step);
  }

  get energy(): bigint {
    return this.exhibit?.viewer.lane?.moment.energy ?? 0n;
  }

  /** The active bots, in order of id. */
  get bots(): BotStatus[] {
    return this.exhibit?.viewer.lane?.moment.bots ?? [];
  }

  seek(step: number): Promise<void> {
    return this.whenLoaded((exhibit) => exhibit.afterLoading(() => exhibit.viewer.playback.seek(step)));
  }

  play(): void {
    void this.whenLoaded((exhibit) => exhibit.afterLoading(() => exhibit.viewer.transport.play()));
  }

  pause(): void {
    void this.whenLoaded((exhibit) => exhibit.afterLoading(() => exhibit.viewer.transport.pause()));
  }
}
