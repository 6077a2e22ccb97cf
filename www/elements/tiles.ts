import { allAttributeNames } from "../attributes/presentation";
import { TILES_ATTRIBUTES } from "../attributes/tiles";
import { once } from "../support/once";
import type { TilesExhibit } from "../tiles/exhibit";
import type { Direction } from "../tiles/swipes";
import type { Tiles } from "../types";
import { ExhibitElement } from "./exhibit-element";

const load = once(async () => (await import("../tiles/exhibit")).create);

const read = (exhibit: TilesExhibit | undefined): Pick<Tiles, "board" | "score"> => ({
  board: exhibit?.session.status.board.map((row) => row.map(Number)) ?? [],
  score: Number(exhibit?.session.status.score ?? 0),
});

export class TilesElement extends ExhibitElement<TilesExhibit, ReturnType<typeof read>> implements Tiles {
  static readonly observedAttributes = allAttributeNames(TILES_ATTRIBUTES);

  constructor() {
    super({ name: "tiles", load, read });
  }

  get board(): number[][] {
    return this.properties.board;
  }

  get score(): number {
    return this.properties.score;
  }

  move(direction: Direction): void {
    void this.whenLoaded((exhibit) => exhibit.session.slide(direction));
  }

  undo(): void {
    void this.whenLoaded((exhibit) => exhibit.session.undo());
  }
}
