import { EditorScene } from "#editor";
import type { ImportResult, ImportSettings } from "#importer";
import { messageOf } from "../../support/errors";
import { delay } from "../../support/pacing";
import type { Progress } from "../../ui/progress";
import { customModel, type NamedModel } from "../files/model";
import { DEFAULT_IMPORT, type LoadContext } from "../files/open";
import type { Framing } from "../framing";
import type { Figure } from "../mode";
import { runImporter } from "../modules";

/** Long enough that a slider in motion starts no worker. */
const DEBOUNCE_MS = 60;

/** `name` is what the model will be called. The `bytes` of a `model` are packed. */
export type ImportSource =
  { kind: "file" | "model"; name: string; bytes: Uint8Array } | { kind: "word"; name: string; word: string };

interface Shown {
  source: ImportSource;
  settings: ImportSettings;
  result: ImportResult;
  scene: EditorScene;
  model: NamedModel;
}

/** An import that fails or is cancelled leaves the last good one on show, with its settings. */
export class ImportPreview {
  shown: Shown | undefined;
  settings = DEFAULT_IMPORT;
  progress: Progress | undefined;
  readonly #figure: Figure;
  readonly #framing: Framing;
  #job: AbortController | undefined;

  constructor(figure: Figure, framing: Framing) {
    this.#figure = figure;
    this.#framing = framing;
  }

  /** A new word keeps the settings, except for the resolution, which must suit its length. */
  open(source: ImportSource, context?: LoadContext): Promise<void> {
    const settings = source.kind === "word" ? { ...this.settings, resolution: undefined } : DEFAULT_IMPORT;
    return this.#run(source, settings, context);
  }

  change(changes: Partial<ImportSettings>): void {
    const source = this.shown?.source;
    if (source) void this.#figure.runTask(() => this.#run(source, { ...this.settings, ...changes }));
  }

  cancel(): void {
    this.#job?.abort();
  }

  dispose(): void {
    this.cancel();
    this.shown?.scene.free();
    this.shown = undefined;
  }

  /** With a `context`, the import is part of a load, which shows its progress and can cancel it. */
  async #run(source: ImportSource, settings: ImportSettings, context?: LoadContext): Promise<void> {
    this.cancel();
    const job = (this.#job = new AbortController());
    const signal = context ? AbortSignal.any([context.signal, job.signal]) : job.signal;
    const onProgress = (progress: Progress | undefined): void => {
      if (context && progress) context.onProgress(progress);
      else this.progress = progress;
      this.#figure.refresh();
    };
    this.settings = settings;
    onProgress(["Reading"]);
    try {
      await delay(DEBOUNCE_MS, signal);
      const result = await (source.kind === "word"
        ? runImporter(signal, "importWord", source.word, settings, onProgress)
        : runImporter(
            signal,
            source.kind === "file" ? "importFile" : "importModel",
            source.bytes,
            settings,
            onProgress,
          ));
      this.#show(source, settings, result);
    } catch (cause) {
      signal.throwIfAborted();
      throw new Error(`${source.kind === "word" ? "Lettering" : source.name}: ${messageOf(cause)}`, { cause });
    } finally {
      if (this.#job === job) {
        this.settings = this.shown?.settings ?? DEFAULT_IMPORT;
        onProgress(undefined);
      }
    }
  }

  #show(source: ImportSource, settings: ImportSettings, result: ImportResult): void {
    const scene = new EditorScene(result.model.bytes);
    for (const overlay of result.overlays) scene.addOverlay(overlay);
    const before = this.shown;
    before?.scene.free();
    this.shown = { source, settings, result, scene, model: customModel(source.name, result.model) };
    if (before?.source !== source || before.result.resolution !== result.resolution || before.result.up !== result.up)
      this.#framing.reset("fitted");
    this.#figure.notices.clear();
    this.#figure.changed();
  }
}
