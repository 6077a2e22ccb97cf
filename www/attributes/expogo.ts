import type { AttributeTable } from "./table";

export const EXPOGO_ATTRIBUTES = {
  target: { type: "text" },
  mode: { type: "keyword", values: ["path", "halving", "bits", "try", "cases"], default: "path" },
  map: { type: "keyword", values: ["none", "jumps", "first", "last"], default: "none" },
  follow: { type: "flag" },
  keep: { type: "list" },
  jumps: { type: "text", skipsHistory: true },
  step: { type: "integer", skipsHistory: true },
  autoplay: { type: "flag", skipsHistory: true },
  camera: { type: "text", skipsHistory: true },
} as const satisfies AttributeTable;

export type ExpogoAttributes = typeof EXPOGO_ATTRIBUTES;
