import { Collection } from "../state/collection";
import { digest } from "../state/digest";
import type { WorkStore } from "../state/work-store";

const MAX_ATTEMPTS = 100;

/** The jumps that the `jumps` attribute has made towards a target before the reader's. */
interface Start {
  target: string;
  jumps: string;
  isVisit: boolean;
}

/** The reader's jumps in Try it, saved for each target. */
export class Attempts {
  hasSaveFailed = false;
  readonly #saved: Collection<{ jumps: string }>;
  #start: Start | undefined;

  constructor(store: WorkStore) {
    this.#saved = new Collection(store, "attempt", { jumps: "string" }, MAX_ATTEMPTS);
  }

  /** With `isExact`, the attempt is shown as given, even if the reader has gone on from there before. */
  startFrom(start: Start | undefined, isExact: boolean): void {
    this.#start = start;
    if (start && isExact) this.#saved.hold(this.#id(start.target), { jumps: start.jumps });
  }

  /** The attribute's jumps, if they were given for this target. */
  startFor(target: string): string | undefined {
    return this.#start?.target === target ? this.#start.jumps : undefined;
  }

  jumpsFor(target: string): string {
    return this.#saved.get(this.#id(target))?.jumps ?? this.startFor(target) ?? "";
  }

  /** Whether the reader has made or undone any jump towards this target. */
  hasProgress(target: string): boolean {
    return this.jumpsFor(target) !== (this.startFor(target) ?? "");
  }

  save(target: string, jumps: string): void {
    this.hasSaveFailed = !this.#saved.put(this.#id(target), { jumps });
  }

  /** An attempt that someone else began is saved apart from the reader's own. */
  #id(target: string): string {
    const start = this.startFor(target);
    return digest(start || (start === "" && this.#start?.isVisit) ? `${target}|${start}` : target);
  }
}
