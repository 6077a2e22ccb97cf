import type { AttributeTable } from "./table";
import { TEMPO_ATTRIBUTES } from "./tempo";

export const EXPOGO_ATTRIBUTES = {
  target: { type: "text", history: "typed" },
  mode: { type: "keyword", values: ["path", "halving", "bits", "try", "cases"], default: "path" },
  map: { type: "keyword", values: ["none", "jumps", "first", "last"], default: "none" },
  follow: { type: "flag" },
  flat: { type: "flag" },
  keep: { type: "list" },
  jumps: { type: "text", startsWork: true, history: "never" },
  cases: { type: "file", startsWork: true, history: "never" },
  step: { type: "step", history: "continuous" },
  autoplay: { type: "flag", history: "continuous" },
  camera: { type: "text", history: "continuous" },
  highlight: { type: "parts", forms: ["jump N", "N,N", "x", "y"], history: "never" },
  ...TEMPO_ATTRIBUTES,
} as const satisfies AttributeTable;

export type ExpogoAttributes = typeof EXPOGO_ATTRIBUTES;
