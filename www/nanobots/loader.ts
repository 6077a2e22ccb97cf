import { isPlanner } from "#core";
import { attributeOf } from "../runtime/attributes";
import { fetchFile, fetchModel, readFile } from "./files";
import { Run, type Inputs } from "./run";
import { Shelf } from "./shelf";

const DEFAULT_MODEL = "pagoda";

type Gather = (signal: AbortSignal) => Promise<Inputs> | Inputs;
export type Origin = "attributes" | "gallery" | "files";

export interface LoaderEvents {
  attempt: (work: () => Promise<void>) => Promise<void>;
  /** The models can be drawn, though the traces are not yet checked. */
  onOpened: (run: Run) => void;
  onChecked: (run: Run, origin: Origin) => void;
  onShelved: () => void;
  onUpdate: () => void;
}

/** Opens runs. The latest request wins, and one that fails leaves the open run as it was. */
export class Loader {
  readonly shelf = new Shelf();
  isLightning = false;
  query = "";
  /** Changes whenever the list of problems does. */
  revision = 0;
  readonly #events: LoaderEvents;
  readonly #loads = new Set<Promise<void>>();
  #planner = "best";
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

  openAttributes(host: HTMLElement): void {
    const attribute = (name: string): string | undefined => attributeOf(host, name);
    const rules = attribute("rules") ?? "full";
    this.#planner = attribute("planner") ?? "best";
    const gather: Gather = async (signal) => {
      if (rules !== "full" && rules !== "lightning") throw new Error(`rules="${rules}": use full or lightning`);
      const [sourceUrl, traceUrl, compare] = ["source", "trace", "compare"].map(attribute);
      const model = attribute("model") ?? (sourceUrl ? undefined : DEFAULT_MODEL);
      const [source, target, trace, rival] = await Promise.all([
        sourceUrl ? fetchModel(sourceUrl, signal) : undefined,
        model ? fetchModel(model, signal) : undefined,
        traceUrl ? fetchFile(traceUrl, signal) : undefined,
        compare && !isPlanner(compare) ? fetchFile(compare, signal) : compare,
      ]);
      return { source, target, trace, rival };
    };
    this.#load("attributes", gather, rules === "lightning");
  }

  openGallery(name: string): void {
    this.#load("gallery", async (signal) => ({ target: await fetchModel(name, signal) }));
  }

  openFiles(files: File[]): void {
    const onShelved = (): void => {
      this.revision++;
      this.#events.onShelved();
    };
    this.#load("files", () => this.shelf.receive(files, this.#run?.inputs ?? {}, onShelved));
  }

  openShelved(name: string): void {
    this.#load("files", () => this.shelf.take(name));
  }

  /** With a trace, a planner by name, or nothing. */
  compareWith(rival: File | string | undefined): void {
    this.#load("files", async () => ({
      ...this.#run?.inputs,
      rival: rival instanceof File ? await readFile(rival.name, rival) : rival,
    }));
  }

  toggleLightning(): void {
    this.#load("files", () => this.#run?.inputs ?? {}, !this.isLightning);
  }

  search(query: string): void {
    this.query = query;
    this.revision++;
    this.#events.onUpdate();
  }

  #load(origin: Origin, gather: Gather, isLightning = this.isLightning): void {
    this.#opening?.abort();
    const { signal } = (this.#opening = new AbortController());
    const open = async (): Promise<Run> =>
      Run.open(await gather(signal), { planner: this.#planner, isLightning }, signal);
    const load = this.#events.attempt(async () => {
      try {
        const run = await open().catch((error: unknown) => {
          // Nobody needs to hear how a request failed once another has replaced it.
          signal.throwIfAborted();
          throw error;
        });
        this.#run = run;
        this.isLightning = isLightning;
        this.#events.onOpened(run);
        await run.completed;
        this.#events.onChecked(run, origin);
      } finally {
        this.#loads.delete(load);
        this.#events.onUpdate();
      }
    });
    this.#loads.add(load);

    this.#events.onUpdate();
  }
}
