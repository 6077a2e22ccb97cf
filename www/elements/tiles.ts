import type { TilesExhibit } from "../tiles/exhibit";
import { linkedGame } from "../tiles/links";
import type { Direction } from "../tiles/swipes";
import { ExhibitElement } from "./exhibit-element";

export class TilesElement extends ExhibitElement<TilesExhibit> {
  static readonly observedAttributes = ["game", "size", "seed", "merge", "mode", "amount", "replay"];

  constructor() {
    super("tiles", async (host, card) => (await import("../tiles/exhibit")).create(host, card));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The figure that a shared link names must load, however far down the page it is.
    if (linkedGame(this) !== undefined) void this.ready;
  }

  /** Rows from top to bottom, with 0 for an empty cell. */
  get board(): number[][] {
    return this.exhibit?.table.status.board.map((row) => row.map(Number)) ?? [];
  }

  get score(): number {
    return Number(this.exhibit?.table.status.score ?? 0);
  }

  move(direction: Direction): void {
    void this.whenLoaded((exhibit) => exhibit.table.slide(direction));
  }

  undo(): void {
    void this.whenLoaded((exhibit) => exhibit.table.undo());
  }
}
