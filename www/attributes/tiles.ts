import type { AttributeTable } from "./table";
import { TEMPO_ATTRIBUTES } from "./tempo";

export const TILES_ATTRIBUTES = {
  game: { type: "text", default: "2048", keepsDefault: true, reopens: true },
  size: { type: "text", reopens: true },
  seed: { type: "text", reopens: true },
  merge: { type: "keyword", values: ["pair", "group"], reopens: true },
  mode: { type: "keyword", values: ["play", "abstract", "change", "maximum"], default: "play", reopens: true },
  start: { type: "text", reopens: true, startsWork: true },
  board: { type: "text", reopens: true },
  spawn: { type: "text", reopens: true },
  moves: { type: "text", reopens: true },
  bridges: { type: "keyword", values: ["show", "hide"], default: "show" },
  amount: { type: "text", default: "13", keepsDefault: true, history: "never" },
  coins: { type: "text" },
  cells: { type: "integer", range: "core", history: "never" },
  replay: { type: "text" },
  step: { type: "step", default: "0", history: "continuous" },
  autoplay: { type: "flag", history: "continuous" },
  highlight: {
    type: "parts",
    forms: ["N,N", "row N", "column N", "tile N", "coin N", "greedy", "fewest"],
    history: "never",
  },
  ...TEMPO_ATTRIBUTES,
} as const satisfies AttributeTable;

export type TilesAttributes = typeof TILES_ATTRIBUTES;
