import { Collection } from "../../state/collection";
import { digest } from "../../state/digest";
import type { WorkStore } from "../../state/work-store";
import { textOf } from "../files/model";
import type { Puzzle } from "./puzzle";

const MAX_ATTEMPTS = 60;

/** Both are in the core's text. */
export interface SavedAttempt {
  actions: string;
  /** The cheapest one that was finished. */
  best?: string;
}

export function savedAttempts(store: WorkStore): Collection<SavedAttempt> {
  return new Collection(store, "attempt", { actions: "string" }, MAX_ATTEMPTS);
}

/** An attempt that goes on from someone else's `start`, even an empty one, is saved apart from the reader's own. */
export function attemptId({ source, target, settings }: Puzzle, start?: Uint8Array): string {
  const models = [source, target].map((model) => (model ? textOf(model) : ""));
  const rules = [settings.crew ?? "", settings.isLightning ? "lightning" : "full"];
  return digest([...models, ...rules, ...(start ? [start.join()] : [])].join("|"));
}
