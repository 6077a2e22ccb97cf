import { isShape } from "#nanobots";
import type { Plan } from "#solver";
import type { Progress } from "../../ui/progress";
import { readFile, type NamedFile } from "./files";
import { asModel, fetchModel, type Request } from "./models";
import { IllFormedError, Run, USUAL_SETTINGS, type Inputs, type Settings } from "./run";
import { Shelf } from "./shelf";

/** It gives nothing if it has dealt with the request in another way. */
type Gather = (request: Request) => Promise<Inputs | undefined> | Inputs;
/** `settings` is the same problem again, planned another way. */
export type Origin = "attributes" | "gallery" | "files" | "maker" | "tour" | "settings";

export interface LoaderEvents {
  runTask: (work: () => Promise<void>) => Promise<void>;
  /** The models can be drawn, though the traces are not yet checked. */
  onOpened: (run: Run, origin: Origin) => void;
  onChecked: (run: Run, origin: Origin) => void;
  onShelved: () => void;
  /** The reader has handed over another program's model. */
  onShape: (file: NamedFile, request: Request) => Promise<void>;
  /** Tells whether that was to be expected, so that no message is needed. */
  onIllFormed: (model: NamedFile, origin: Origin) => Promise<boolean>;
  onUpdate: () => void;
}

/** Opens runs. The latest request wins, and one that fails leaves the open run as it was. */
export class Loader {
  readonly shelf = new Shelf();
  /** Those of the latest request, or of the open run if that failed. */
  settings = USUAL_SETTINGS;
  progress: Progress = ["Working"];
  query = "";
  /** Changes whenever the list of problems does. */
  revision = 0;
  readonly #events: LoaderEvents;
  readonly #loads = new Set<Promise<void>>();
  #run: Run | undefined;
  #opening: AbortController | undefined;

  constructor(events: LoaderEvents) {
    this.#events = events;
  }

  get isBusy(): boolean {
    return this.#loads.size > 0;
  }

  /** Resolves when the loads now under way have ended. */
  async ended(): Promise<void> {
    await Promise.all(this.#loads);
  }

  cancel(): void {
    this.#opening?.abort();
    this.#run?.stop();
  }

  openAttributes(gather: Gather, settings: Settings): void {
    this.#load("attributes", gather, settings);
  }

  openGallery(name: string, changes: Partial<Settings> = { resolution: undefined }, origin: Origin = "gallery"): void {
    // A race between planners goes on with the new model.
    const { rival } = this.#run?.inputs ?? {};
    const planner = origin === "gallery" && typeof rival === "string" ? rival : undefined;
    this.#load(origin, async (request) => ({ target: await fetchModel(name, request), rival: planner }), changes);
  }

  openModel(target: NamedFile, changes: Partial<Settings>): void {
    this.#load("maker", () => ({ target }), changes);
  }

  openFiles(picked: File[]): void {
    const onShelved = (): void => {
      this.revision++;
      this.#events.onShelved();
    };
    const gather: Gather = async (request) => {
      const files = await Promise.all(picked.map((file) => readFile(file.name, file)));
      // An OBJ file often comes with its materials and pictures, which are not needed.
      const [shape, ...others] = files.filter((file) => isShape(file.bytes));
      if (!shape || others.length > 0) return this.shelf.receive(files, this.#run?.inputs ?? {}, onShelved);
      await this.#events.onShape(shape, request);
      return undefined;
    };
    this.#load("files", gather, { resolution: undefined });
  }

  openShelved(name: string): void {
    this.#load("files", () => this.shelf.take(name), { resolution: undefined });
  }

  /** With a trace, a planner by name, or nothing. */
  compareWith(rival: File | NamedFile | string | undefined): void {
    this.#load("settings", async () => ({
      ...this.#run?.inputs,
      rival: rival instanceof File ? await readFile(rival.name, rival) : rival,
    }));
  }

  toggleLightning(): void {
    this.#load("settings", () => this.#run?.inputs ?? {}, { isLightning: !this.settings.isLightning });
  }

  /** Shows a better plan for the open problem. */
  adopt(plan: Plan): void {
    const trace = { name: this.settings.planner, bytes: plan.trace, plan };
    this.#load("settings", () => ({ ...this.#run?.inputs, trace }));
  }

  /** Generates or imports the open models again. */
  resize(resolution: number): void {
    const { source, target, rival } = this.#run?.inputs ?? {};
    const gather: Gather = async (request) => {
      const again = async (model?: NamedFile): Promise<NamedFile | undefined> =>
        model?.isGenerated ? fetchModel(model.name, request) : (model?.original ?? model);
      return {
        source: await again(source),
        target: await again(target),
        rival: typeof rival === "string" ? rival : undefined,
      };
    };
    this.#load("settings", gather, { resolution });
  }

  /** Any trace that was given makes way for a planned one. */
  replan(changes: Partial<Settings>): void {
    this.#load("settings", () => ({ ...this.#run?.inputs, trace: undefined }), changes);
  }

  search(query: string): void {
    this.query = query;
    this.revision++;
    this.#events.onUpdate();
  }

  #load(origin: Origin, gather: Gather, changes: Partial<Settings> = {}): void {
    this.#opening?.abort();
    const { signal } = (this.#opening = new AbortController());
    const settings = (this.settings = { ...this.settings, ...changes });
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
      this.#events.onUpdate();
    };
    const request = { signal, resolution: settings.resolution, onProgress };
    const load = this.#events.runTask(async () => {
      try {
        const run = await this.#open(origin, gather, settings, request);
        if (!run) return;
        this.#run = run;
        this.#events.onOpened(run, origin);
        await run.completed;
        this.#events.onChecked(run, origin);
      } finally {
        if (this.#opening?.signal === signal) this.settings = this.#run?.settings ?? USUAL_SETTINGS;
        this.#loads.delete(load);
        this.#events.onUpdate();
      }
    });
    this.#loads.add(load);
    onProgress(["Working"]);
  }

  async #open(origin: Origin, gather: Gather, settings: Settings, request: Request): Promise<Run | undefined> {
    try {
      const inputs = await gather(request);
      if (!inputs) return undefined;
      const [source, target] = await Promise.all(
        [inputs.source, inputs.target].map(async (model) => model && asModel(model, request)),
      );
      return await Run.open({ ...inputs, source, target }, settings, request);
    } catch (error) {
      // Nobody needs to hear how a request failed once another has replaced it.
      request.signal.throwIfAborted();
      if (error instanceof IllFormedError && (await this.#events.onIllFormed(error.model, origin))) return undefined;
      throw error;
    }
  }
}
