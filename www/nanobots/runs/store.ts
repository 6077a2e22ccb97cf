import type { Plan } from "#solver";
import type { AttachedFile } from "../../files/attached-file";
import type { Progress } from "../../ui/progress";
import type { NamedModel } from "../files/model";
import { fetchModel, openTrace, readFile, rescale, type LoadContext } from "../files/open";
import { readPicked } from "../files/picked";
import { ProblemList } from "./problem-list";
import { DEFAULT_SETTINGS, IllFormedError, Run, type Inputs, type RunSettings } from "./run";

/** `settings` is the same problem again, planned or checked in another way. */
export type LoadReason = "attributes" | "gallery" | "files" | "create" | "tour" | "settings";

/** Returns `undefined` if the files went to the import preview instead. */
type GetInputs = (context: LoadContext) => Promise<Inputs | undefined> | Inputs;

export interface RunRequest {
  getInputs: GetInputs;
  settings: RunSettings;
}

export type RunEvent =
  /** The models can be drawn, though the traces are not yet checked. `previous` has been closed. */
  | { type: "opened"; run: Run; previous: Run | undefined; reason: LoadReason }
  | { type: "checked"; run: Run; reason: LoadReason }
  /** Files were added to the list of problems. */
  | { type: "listed" };

/** What the store needs of the figure. */
export interface RunHost {
  runTask(work: () => unknown): Promise<void>;
  renderControls(): void;
  previewImport(file: AttachedFile, context: LoadContext): Promise<void>;
  /** Returns true if the editor was asked for anyway, so that no error need be shown. */
  editIllFormed(model: NamedModel, reason: LoadReason): Promise<boolean>;
}

/** The one owner of the open run. The latest request wins, and one that fails leaves the open run as it was. */
export class RunStore {
  readonly problems = new ProblemList();
  /** Those of the latest request, or of the open run if that failed. */
  settings = DEFAULT_SETTINGS;
  progress: Progress = ["Working"];
  readonly #host: RunHost;
  readonly #listeners: ((event: RunEvent) => void)[] = [];
  readonly #loads = new Set<Promise<void>>();
  #run: Run | undefined;
  #opening: AbortController | undefined;
  #isDisposed = false;

  constructor(host: RunHost) {
    this.#host = host;
  }

  get run(): Run | undefined {
    return this.#run;
  }

  get isBusy(): boolean {
    return this.#loads.size > 0;
  }

  subscribe(listener: (event: RunEvent) => void): void {
    this.#listeners.push(listener);
  }

  /** Calls `act` as soon as nothing is loading, which may be at once. */
  async afterLoading(act: () => void): Promise<void> {
    while (this.isBusy) await Promise.all(this.#loads);
    if (!this.#isDisposed) act();
  }

  cancel(): void {
    this.#opening?.abort();
    this.#run?.stop();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.cancel();
    this.#run?.close();
    this.#run = undefined;
  }

  openRequested({ getInputs, settings }: RunRequest): void {
    this.#load("attributes", getInputs, settings);
  }

  openGallery(
    name: string,
    changes: Partial<RunSettings> = { resolution: undefined },
    reason: LoadReason = "gallery",
  ): void {
    const rival = reason === "gallery" ? this.#rivalPlanner() : undefined;
    this.#load(reason, async (context) => ({ target: await fetchModel(name, context), rival }), changes);
  }

  openCreated(target: NamedModel, changes: Partial<RunSettings>): void {
    this.#load("create", () => ({ target }), changes);
  }

  openFiles(files: File[]): void {
    const getInputs: GetInputs = async (context) => {
      const picked = await readPicked(files, context.signal);
      // A single mesh is previewed and the other files ignored, since an OBJ often comes with materials and textures.
      const [importable, ...others] = picked.importable;
      if (!importable || others.length > 0)
        return this.problems.add(picked, this.#inputs(), context, () => this.#emit({ type: "listed" }));
      await this.#host.previewImport(importable, context);
      return undefined;
    };
    this.#load("files", getInputs, { resolution: undefined });
  }

  openListed(name: string): void {
    this.#load("files", (context) => this.problems.open(name, context), { resolution: undefined });
  }

  /** With a trace file, a planner by name, or nothing. */
  compareWith(rival: File | Inputs["rival"]): void {
    this.#load("settings", async ({ signal }) => ({
      ...this.#inputs(),
      rival: rival instanceof File ? await openTrace(await readFile(rival.name, rival), signal) : rival,
    }));
  }

  toggleLightning(): void {
    this.#load("settings", () => this.#inputs(), { isLightning: !this.settings.isLightning });
  }

  /** Shows a better plan for the open problem. */
  adopt(plan: Plan): void {
    const file = { name: this.settings.planner, bytes: plan.trace };
    this.#load("settings", () => ({ ...this.#inputs(), trace: { kind: "plan", file, plan } }));
  }

  /** Generates or imports the open models again. */
  resize(resolution: number): void {
    const [{ source, target }, rival] = [this.#inputs(), this.#rivalPlanner()];
    const getInputs: GetInputs = async (context) => ({
      source: source && (await rescale(source, context)),
      target: target && (await rescale(target, context)),
      rival,
    });
    this.#load("settings", getInputs, { resolution });
  }

  /** Replaces any given trace with a planned one. */
  replan(changes: Partial<RunSettings>): void {
    this.#load("settings", () => ({ ...this.#inputs(), trace: undefined }), changes);
  }

  #inputs(): Inputs {
    return this.#run?.inputs ?? {};
  }

  /** A race against a planner can go on with other models, but one against a file cannot. */
  #rivalPlanner(): string | undefined {
    const { rival } = this.#inputs();
    return typeof rival === "string" ? rival : undefined;
  }

  #emit(event: RunEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  #load(reason: LoadReason, getInputs: GetInputs, changes: Partial<RunSettings> = {}): void {
    this.#opening?.abort();
    const { signal } = (this.#opening = new AbortController());
    const settings = (this.settings = { ...this.settings, ...changes });
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
      this.#host.renderControls();
    };
    const context = { signal, resolution: settings.resolution, onProgress };
    const load = this.#host.runTask(async () => {
      try {
        const run = await this.#open(reason, { getInputs, settings }, context);
        if (!run) return;
        const previous = this.#run;
        previous?.close();
        this.#run = run;
        this.#emit({ type: "opened", run, previous, reason });
        await run.completed;
        this.#emit({ type: "checked", run, reason });
      } finally {
        if (this.#opening?.signal === signal) this.settings = this.#run?.settings ?? DEFAULT_SETTINGS;
        this.#loads.delete(load);
        this.#host.renderControls();
      }
    });
    this.#loads.add(load);
    onProgress(["Working"]);
  }

  async #open(reason: LoadReason, { getInputs, settings }: RunRequest, context: LoadContext): Promise<Run | undefined> {
    try {
      const inputs = await getInputs(context);
      return inputs && (await Run.open(inputs, settings, context));
    } catch (error) {
      // A request that another has replaced fails silently.
      context.signal.throwIfAborted();
      if (error instanceof IllFormedError && (await this.#host.editIllFormed(error.model, reason))) return undefined;
      throw error;
    }
  }
}
