import type { AttributeTable } from "./table";

export const NANOBOTS_ATTRIBUTES = {
  model: { type: "file", default: "pagoda", keepsDefault: true, reopens: true },
  source: { type: "file", reopens: true },
  trace: { type: "file", reopens: true },
  compare: { type: "file", reopens: true },
  rules: { type: "keyword", values: ["full", "lightning"], default: "full", reopens: true },
  planner: { type: "text", default: "best", reopens: true },
  step: { type: "integer", default: "0", skipsHistory: true },
  layer: { type: "integer", skipsHistory: true },
  autoplay: { type: "flag", skipsHistory: true },
  camera: { type: "text", skipsHistory: true },
  resolution: { type: "integer", range: "core", reopens: true },
  cut: { type: "pair", expected: "the least x and the least z to show, such as 5,0", default: "0,0" },
  colour: { type: "keyword", values: ["model", "height", "bot", "time"] },
  ghost: { type: "keyword", values: ["on", "off"], default: "on" },
  edit: { type: "flag" },
  crew: { type: "integer", range: "core", reopens: true },
  sharding: { type: "keyword", values: ["angled", "vertical"], default: "angled", reopens: true },
  seconds: { type: "integer", range: [0, 3600], reopens: true },
  overlays: { type: "keywords", values: ["surface", "hollows", "shards", "yarns", "wormholes", "boxes"] },
  tour: { type: "integer", range: [1, 8], default: "1", keepsDefault: true },
} as const satisfies AttributeTable;

export type NanobotsAttributes = typeof NANOBOTS_ATTRIBUTES;
