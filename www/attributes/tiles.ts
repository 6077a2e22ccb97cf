import type { AttributeTable } from "./table";

export const TILES_ATTRIBUTES = {
  game: { type: "text", default: "2048", keepsDefault: true, reopens: true },
  size: { type: "text", reopens: true },
  seed: { type: "text", reopens: true },
  merge: { type: "keyword", values: ["pair", "group"], reopens: true },
  mode: { type: "keyword", values: ["play", "abstract", "change", "maximum"], default: "play", reopens: true },
  start: { type: "text", reopens: true, startsWork: true },
  bridges: { type: "keyword", values: ["show", "hide"], default: "show" },
  amount: { type: "text", default: "13", keepsDefault: true, history: "never" },
  coins: { type: "text" },
  cells: { type: "integer", range: "core", history: "never" },
  replay: { type: "text" },
  step: { type: "integer", default: "0", history: "continuous" },
  autoplay: { type: "flag", history: "continuous" },
} as const satisfies AttributeTable;

export type TilesAttributes = typeof TILES_ATTRIBUTES;
