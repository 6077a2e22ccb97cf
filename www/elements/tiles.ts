import { allAttributeNames } from "../attributes/presentation";
import { TILES_ATTRIBUTES } from "../attributes/tiles";
import { setAttributes } from "../support/dom";
import type { TilesExhibit } from "../tiles/exhibit";
import type { Direction } from "../tiles/swipes";
import type { Tiles } from "../types";
import { ExhibitElement } from "./exhibit-element";

const load = (): Promise<typeof import("../tiles/exhibit")> => import("../tiles/exhibit");

const read = (exhibit: TilesExhibit | undefined): Pick<Tiles, "board" | "score"> => ({
  board: exhibit?.session.status.board.map((row) => row.map(Number)) ?? [],
  score: Number(exhibit?.session.status.score ?? 0),
});

export class TilesElement extends ExhibitElement<TilesExhibit, ReturnType<typeof read>> implements Tiles {
  static readonly observedAttributes = allAttributeNames(TILES_ATTRIBUTES);
  declare readonly total: Tiles["total"];
  declare readonly maximum: Tiles["maximum"];
  declare coins: Tiles["coins"];
  declare readonly fewest: Tiles["fewest"];
  declare amount: Tiles["amount"];
  declare cells: Tiles["cells"];

  static {
    this.defineValues("total", "maximum", "coins", "fewest", "amount", "cells");
  }

  constructor() {
    super({ name: "tiles", load, read });
  }

  get board(): number[][] {
    return this.properties.board;
  }

  set board(board: number[][] | string | null) {
    setAttributes(this, { board: Array.isArray(board) ? board.join("/") : (board ?? undefined) });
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
