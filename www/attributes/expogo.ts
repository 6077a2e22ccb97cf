import type { AttributeTable } from "./table";

export const EXPOGO_ATTRIBUTES = {
  target: { type: "text", history: "typed" },
  mode: { type: "keyword", values: ["path", "halving", "bits", "try", "cases"], default: "path" },
  map: { type: "keyword", values: ["none", "jumps", "first", "last"], default: "none" },
  follow: { type: "flag" },
  flat: { type: "flag" },
  keep: { type: "list" },
  jumps: { type: "text", startsWork: true, history: "never" },
  cases: { type: "file", startsWork: true, history: "never" },
  step: { type: "integer", history: "continuous" },
  autoplay: { type: "flag", history: "continuous" },
  camera: { type: "text", history: "continuous" },
} as const satisfies AttributeTable;

export type ExpogoAttributes = typeof EXPOGO_ATTRIBUTES;
