import type { AttributeTable } from "./table";

/** The rows of every exhibit that say how its timeline plays. */
export const TEMPO_ATTRIBUTES = {
  speed: { type: "factor", default: "1", history: "never" },
  loop: { type: "flag", history: "never" },
} as const satisfies AttributeTable;
