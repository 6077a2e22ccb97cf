import type { Direction, TilesExhibit } from "../tiles/exhibit";
import { ExhibitElement } from "./exhibit-element";

export class TilesElement extends ExhibitElement<TilesExhibit> {
  static readonly observedAttributes = ["game", "size", "seed"];

  constructor() {
    super("tiles", async (host, card) => (await import("../tiles/exhibit")).create(host, card));
  }

  /** Rows from top to bottom, with 0 for an empty cell. */
  get board(): number[][] {
    return this.exhibit?.status.board ?? [];
  }

  get score(): number {
    return this.exhibit?.status.score ?? 0;
  }

  move(direction: Direction): void {
    void this.whenLoaded((exhibit) => exhibit.move(direction));
  }

  undo(): void {
    void this.whenLoaded((exhibit) => exhibit.undo());
  }
}
