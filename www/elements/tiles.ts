import { PRESENTATION } from "../state/attributes";
import { linkedGame } from "../state/game-link";
import { once } from "../support/once";
import type { TilesExhibit } from "../tiles/exhibit";
import type { Direction } from "../tiles/swipes";
import type { Tiles } from "../types";
import { ExhibitElement } from "./exhibit-element";

const attributes = [
  "game",
  "size",
  "seed",
  "merge",
  "mode",
  "start",
  "bridges",
  "amount",
  "coins",
  "cells",
  "replay",
  "step",
  "autoplay",
];
const load = once(async () => (await import("../tiles/exhibit")).create);

const read = (exhibit: TilesExhibit | undefined): Pick<Tiles, "board" | "score"> => ({
  board: exhibit?.table.status.board.map((row) => row.map(Number)) ?? [],
  score: Number(exhibit?.table.status.score ?? 0),
});

export class TilesElement extends ExhibitElement<TilesExhibit, ReturnType<typeof read>> implements Tiles {
  static readonly observedAttributes = [...attributes, ...PRESENTATION];

  constructor() {
    super({ name: "tiles", title: "Tiles: a game like 2048", attributes, load, read });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The figure that a shared link names must load, however far down the page it is.
    if (linkedGame(this) !== undefined) void this.ready;
  }

  get board(): number[][] {
    return this.readings.board;
  }

  get score(): number {
    return this.readings.score;
  }

  move(direction: Direction): void {
    void this.whenLoaded((exhibit) => exhibit.table.slide(direction));
  }

  undo(): void {
    void this.whenLoaded((exhibit) => exhibit.table.undo());
  }
}
