import { Workbench } from "#nanobots";
import type { ImportedModel, Settings } from "#solver";
import { messageOf } from "../../support/errors";
import type { Progress } from "../../ui/progress";
import { runJob } from "../module";
import type { NamedFile } from "../runs/files";
import { modelOf } from "../runs/models";
import { pause, type Desk } from "./desk";

/** Long enough that a slider in motion starts no worker. */
const PAUSE_MS = 60;

/** One of these, with the name that the model will have. */
export interface Source {
  name: string;
  bytes?: Uint8Array;
  word?: string;
  text?: string;
}

const USUAL: Settings = { resolution: undefined, up: undefined, fill: "solid", floating: "tie" };

/** The preview of an import. One that fails or is cancelled leaves the last good one, with its settings. */
export class Importer {
  shown: { source: Source; settings: Settings; result: ImportedModel; bench: Workbench; model: NamedFile } | undefined;
  settings = USUAL;
  progress: Progress | undefined;
  readonly #desk: Desk;
  #job: AbortController | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  /** A word keeps the settings but for its resolution, which must suit its length. */
  open(source: Source, signal?: AbortSignal, onProgress?: (progress: Progress) => void): Promise<void> {
    const settings = source.word === undefined ? USUAL : { ...this.settings, resolution: undefined };
    return this.#run(source, settings, signal, onProgress);
  }

  change(changes: Partial<Settings>): void {
    const source = this.shown?.source;
    if (source) void this.#desk.runTask(() => this.#run(source, { ...this.settings, ...changes }));
  }

  cancel(): void {
    this.#job?.abort();
  }

  dispose(): void {
    this.cancel();
    this.shown?.bench.free();
    this.shown = undefined;
  }

  async #run(
    source: Source,
    settings: Settings,
    outer?: AbortSignal,
    hear?: (progress: Progress) => void,
  ): Promise<void> {
    this.cancel();
    const job = (this.#job = new AbortController());
    const signal = outer ? AbortSignal.any([outer, job.signal]) : job.signal;
    const onProgress = (progress: Progress | undefined): void => {
      if (hear && progress) hear(progress);
      else this.progress = progress;
      this.#desk.refresh();
    };
    this.settings = settings;
    onProgress(["Reading"]);
    try {
      await pause(PAUSE_MS, signal);
      const result = await runJob(signal, "importModel", source.bytes, source.word, source.text, settings, onProgress);
      const bench = new Workbench(result.text);
      for (const mark of result.marks) bench.addMark(mark);
      this.shown?.bench.free();
      const before = this.shown;
      this.shown = { source, settings, result, bench, model: modelOf(source.name, result.text) };
      if (
        before?.source !== source ||
        before.result.resolution !== result.resolution ||
        before.result.up !== result.up
      ) {
        this.#desk.refit();
      }
      this.#desk.changed();
    } catch (cause) {
      signal.throwIfAborted();
      throw new Error(`${source.word === undefined ? source.name : "Lettering"}: ${messageOf(cause)}`, { cause });
    } finally {
      if (this.#job === job) {
        this.settings = this.shown?.settings ?? USUAL;
        onProgress(undefined);
      }
    }
  }
}
