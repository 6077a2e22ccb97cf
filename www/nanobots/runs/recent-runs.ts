import { Collection } from "../../state/collection";
import { digest } from "../../state/digest";
import { pointerTo } from "../../state/state-files";
import type { WorkStore } from "../../state/work-store";
import { formatInteger } from "../../ui/format";
import { pointerToModel } from "../files/model";
import type { RunReferences } from "./references";
import type { Run, RunSettings } from "./run";

const MAX_RUNS = 20;

export interface RecentRun {
  title: string;
  references: RunReferences;
  settings: RunSettings;
}

/** The latest runs that had a file, a model or an improved plan of the reader's, for the Model menu. */
export class RecentRuns {
  /** The latest first. */
  runs: [id: string, run: RecentRun][] = [];
  readonly #saved: Collection<RecentRun>;

  constructor(store: WorkStore) {
    this.#saved = new Collection(store, "run", { title: "string", references: "object", settings: "object" }, MAX_RUNS);
    this.reload();
  }

  reload(): void {
    this.runs = this.#saved.list();
  }

  /** Replaces the entry for the same files. */
  add(run: Run): void {
    const references = referencesOf(run);
    const traces = run.lanes
      .filter((lane) => lane.label.kind !== "planner" && lane.title !== run.name)
      .map((lane) => lane.title);
    const { trace } = run.inputs;
    const energy = trace?.kind === "plan" && trace.plan ? [formatInteger(trace.plan.energy)] : [];
    const title = this.#saved.get(idOf(run))?.title ?? [run.name, ...traces, ...energy].join(" · ");
    this.#saved.put(idOf(run), { title, references, settings: run.settings });
    this.reload();
  }

  remove(id: string): void {
    this.#saved.remove(id);
    this.reload();
  }
}

export function idOf(run: Run): string {
  const { compare, ...files } = referencesOf(run);
  return digest(JSON.stringify([files, typeof run.inputs.rival === "object" && compare]));
}

function referencesOf({ inputs: { source, target, trace, rival } }: Run): RunReferences {
  const text = (reference: ReturnType<typeof pointerToModel> | undefined): string | undefined =>
    typeof reference === "object" ? pointerTo(reference) : reference;
  return {
    source: text(source && pointerToModel(source)),
    model: text(target && pointerToModel(target)),
    trace: text(trace?.file),
    compare: text(typeof rival === "string" ? rival : rival?.file),
  };
}
