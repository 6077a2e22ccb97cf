// Reads the files on show again: whenever they change if the browser gave handles, and otherwise when asked.
import { diskFiles } from "../../files/download";
import { savedIdOf } from "../../files/saved-url";
import { isCrash, messageOf } from "../../support/errors";
import { fileHandles, pickFiles } from "../../ui/file-drop";
import { fileOf } from "../files/model";
import type { Figure, Mode } from "../mode";
import { isOwnEdit } from "../runs/edits";
import {
  changedInputs,
  changesIn,
  halfWritten,
  isRearranged,
  saveChanges,
  type Change,
  type DiskVersion,
} from "../runs/reread";
import type { Inputs, Run } from "../runs/run";

/** A file is read once two polls in a row find it the same. */
const POLL_MS = 400;

interface Source {
  id: string;
  name: string;
  /** Absent after a reload. */
  file: File | undefined;
  handle: FileSystemFileHandle | undefined;
}

const rereaders = new WeakMap<Figure, Rereader>();

const stampOf = (file: File | undefined): string => `${file?.size ?? ""} ${file?.lastModified ?? ""}`;

export class Rereader {
  readonly #figure: Figure;
  readonly #replay: Mode;
  #isWatching = false;
  #isPolling = false;
  /** The changed files' stamps at the last poll, and when they were last read. */
  #seen = "";
  #tried = "";

  static of(figure: Figure, replay: Mode): Rereader {
    const rereader = rereaders.get(figure) ?? new Rereader(figure, replay);
    rereaders.set(figure, rereader);
    return rereader;
  }

  private constructor(figure: Figure, replay: Mode) {
    this.#figure = figure;
    this.#replay = replay;
  }

  /** The files and zips that the run on show was opened from. */
  get sources(): Source[] {
    const { run, problems } = this.#figure.runs;
    const { source, target, trace, rival } = run?.inputs ?? {};
    const traces = [trace, rival].map((input) =>
      typeof input === "object" && input.kind === "file" ? input.file : undefined,
    );
    const sources = new Map<string, Source>();
    for (const saved of [source && fileOf(source), target && fileOf(target), ...traces]) {
      const id = savedIdOf(saved?.url);
      if (!saved || !id || isOwnEdit(saved)) continue;
      const file = diskFiles.get(id);
      // A model that the reader has built is saved too, but was never on the disk.
      const name = file?.name ?? problems?.nameOf(id) ?? (traces.includes(saved) ? saved.name : undefined);
      if (name) sources.set(id, { id, name, file, handle: file && fileHandles.get(file) });
    }
    return [...sources.values()];
  }

  watch(): void {
    this.#tried = "";
    if (this.#isWatching) return;
    this.#isWatching = true;
    Rereader.#pollWhileAlive(new WeakRef(this));
  }

  async readAgain(): Promise<void> {
    const { sources } = this;
    if (sources.length === 0) return;
    const latest = await Promise.all(
      sources.map(async ({ id, file, handle }) => ({ id, file: await (handle ? latestOf(handle) : ifReadable(file)) })),
    );
    if (latest.every((version): version is DiskVersion => version.file !== undefined))
      return this.#takeUp(latest, true);
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    const open = (files: File[]): void => void this.#figure.runTask(() => this.#takeUpChosen(files));
    input.addEventListener("change", () => open([...(input.files ?? [])]));
    // It must not keep the figure from being ready while the dialog is open.
    void pickFiles(input, open);
  }

  /** The timer must not keep a figure that has left the page from being collected. */
  static #pollWhileAlive(reference: WeakRef<Rereader>): void {
    const timer = setInterval(() => {
      const rereader = reference.deref();
      if (!rereader || rereader.#figure.isDisposed) clearInterval(timer);
      else if (!rereader.#isPolling) void rereader.#poll();
    }, POLL_MS);
  }

  /** Whether a new version can be shown without taking the reader from something else. */
  #mayReplace(run: Run | undefined): boolean {
    const { runs, mode, host } = this.#figure;
    return runs.run === run && !runs.isBusy && mode === this.#replay && host.isConnected;
  }

  async #poll(): Promise<void> {
    const { run } = this.#figure.runs;
    if (document.hidden || !this.#mayReplace(run)) return;
    this.#isPolling = true;
    const changed: DiskVersion[] = [];
    for (const { id, file: known, handle } of this.sources) {
      const file = handle && (await latestOf(handle));
      // A solver may delete or empty its output long before it writes it.
      if (file?.size && stampOf(file) !== stampOf(known)) changed.push({ id, file });
    }
    const stamps = changed.map(({ id, file }) => `${id} ${stampOf(file)}`).join();
    const isSteady = stamps === this.#seen;
    this.#seen = stamps;
    if (stamps && isSteady && stamps !== this.#tried && this.#mayReplace(run)) {
      this.#tried = stamps;
      await this.#figure.runTask(() => this.#takeUp(changed, false));
    }
    this.#isPolling = false;
  }

  async #takeUpChosen(files: File[]): Promise<void> {
    const { sources } = this;
    const versions = files.flatMap((file) => {
      const id = sources.find(({ name }) => name === file.name)?.id;
      return id ? { id, file } : [];
    });
    if (versions.length < files.length) this.#figure.runs.openFiles(files);
    else await this.#takeUp(versions, true);
    this.watch();
  }

  /** Nothing is replaced, on show or in the store, unless every changed file opens. */
  async #takeUp(versions: DiskVersion[], isAsked: boolean): Promise<void> {
    const { runs, notices } = this.#figure;
    const [{ run }, { signal }] = [runs, new AbortController()];
    if (!run) return;
    try {
      const changes = await changesIn(versions);
      if (changes.length === 0) {
        notices.offer();
        notices.warn(undefined);
        if (isAsked) this.#sayUnchanged(run);
        return;
      }
      for (const change of changes) {
        if (!(await isRearranged(change, run))) continue;
        if (this.#mayReplace(run)) runs.openFiles(changes.map(({ file }) => file));
        return;
      }
      const inputs = await changedInputs(run, changes, signal);
      const unfinished = await halfWritten(run.inputs, inputs, signal);
      const show = (): Promise<void> => this.#show(run, inputs, changes);
      if (!unfinished) await show();
      else if (this.#mayReplace(run))
        notices.offer(
          `${unfinished} has changed, but has no Halt yet.`,
          () => void this.#figure.runTask(show),
          "Show it as it is",
        );
    } catch (error) {
      if (isCrash(error)) throw error;
      notices.warn(`${messageOf(error)}. The version on show is kept.`);
    }
  }

  #sayUnchanged(run: Run): void {
    const { notices } = this.#figure;
    // A fault's message is worth more than this.
    if (!run.lanes.some((lane) => lane.fault)) notices.clear();
    notices.inform("Nothing has changed on the disk.");
  }

  async #show(run: Run, inputs: Inputs, changes: Change[]): Promise<void> {
    const { runs, notices } = this.#figure;
    if (!this.#mayReplace(run)) {
      this.#tried = "";
      return;
    }
    await runs.revise(inputs, "disk");
    if (runs.run?.inputs === inputs) notices.warn(await saveChanges(changes, runs));
  }
}

/** `undefined` if the file has gone, or may no longer be read. */
async function latestOf(handle: FileSystemFileHandle): Promise<File | undefined> {
  const file = await handle.getFile().catch(() => undefined);
  if (file) fileHandles.set(file, handle);
  return file;
}

/** Firefox reads a file as it is now. Other browsers refuse to read one that has changed since it was chosen. */
async function ifReadable(file: File | undefined): Promise<File | undefined> {
  const reader = file?.stream().getReader();
  try {
    await reader?.read();
    await reader?.cancel();
    return file;
  } catch {
    return undefined;
  }
}
