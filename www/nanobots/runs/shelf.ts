// Decides what to open when the reader hands over files, and keeps the rest for later.
import { problemName } from "#nanobots";
import { startsWith } from "../../files/bytes";
import { roleOf, type NamedFile, type Role } from "./files";
import type { Inputs } from "./run";

const ZIP_SIGNATURE = [0x50, 0x4b, 0x03, 0x04];

export interface Shelved {
  name: string;
  role: Role;
  read: () => Promise<NamedFile>;
}

export type Bundle = Partial<Record<Role, Shelved>>;

/** Files from zips and from large drops, paired by their contest names. */
export class Shelf {
  readonly #bundles = new Map<string, Bundle>();

  get size(): number {
    return this.#bundles.size;
  }

  /** The problems whose names hold `query`, in order. */
  search(query: string): [string, Bundle][] {
    const found = [...this.#bundles].filter(([name]) => name.toLowerCase().includes(query.trim().toLowerCase()));
    return found.sort(([a], [b]) => (a < b ? -1 : 1));
  }

  async take(name: string): Promise<Inputs> {
    const bundle = this.#bundles.get(name) ?? {};
    if (!bundle.source && !bundle.target)
      throw new Error(`${name} has a trace but no model; open the problems as well`);
    const [source, target, trace] = await Promise.all(
      [bundle.source, bundle.target, bundle.trace].map(async (file) => file?.read()),
    );
    return { source, target, trace };
  }

  /** What to show once `files` have been added to what is `open`. `onShelved` hears if the list has grown. */
  async receive(files: NamedFile[], open: Inputs, onShelved: () => void): Promise<Inputs> {
    const isArchive = (file: NamedFile): boolean => startsWith(file.bytes, ZIP_SIGNATURE);
    const loose = files.filter((file) => !isArchive(file));
    const [sources, targets, traces] = (["source", "target", "trace"] as const).map((role) =>
      loose.filter((file) => roleOf(file) === role),
    ) as [NamedFile[], NamedFile[], NamedFile[]];
    if (loose.length === files.length && sources.length < 2 && targets.length < 2 && traces.length < 3) {
      return this.#pair(open, { source: sources[0], target: targets[0], trace: traces[0], rival: traces[1] });
    }

    const added: Shelved[] = loose.map((file) => ({
      name: file.name,
      role: roleOf(file),
      read: () => Promise.resolve(file),
    }));
    for (const file of files.filter(isArchive)) added.push(...(await import("./archive")).listArchive(file));
    for (const file of added) {
      const name = problemName(file.name);
      this.#bundles.set(name, { ...this.#bundles.get(name), [file.role]: file });
    }
    onShelved();
    return this.#takeBest(added.map((file) => problemName(file.name)).sort(), open);
  }

  /** The problem that is open, if it is among `names`, and otherwise the first that has a model. */
  async #takeBest(names: string[], open: Inputs): Promise<Inputs> {
    const openName = problemName((open.target ?? open.source)?.name ?? "");
    if (names.includes(openName)) {
      // A zip of models alone must not cost the reader the trace that they are at work on.
      const trace = (await this.#bundles.get(openName)?.trace?.read()) ?? open.trace;
      return { ...(this.#hasModel(openName) ? await this.take(openName) : open), trace };
    }
    return this.take(names.find((name) => this.#hasModel(name)) ?? names[0] ?? "");
  }

  #hasModel(name: string): boolean {
    const bundle = this.#bundles.get(name);
    return Boolean(bundle?.source ?? bundle?.target);
  }

  /** A trace joins its models on the shelf, or else the open ones. A model keeps only the open files of its problem. */
  async #pair(open: Inputs, added: Inputs): Promise<Inputs> {
    const model = added.target ?? added.source;
    const name = problemName((model ?? added.trace)?.name ?? "");
    const kept = (file: NamedFile | undefined): NamedFile | undefined =>
      file && problemName(file.name) === name ? file : undefined;
    if (model) {
      const trace = added.trace ?? kept(open.trace) ?? (await this.#bundles.get(name)?.trace?.read());
      return {
        source: added.source ?? kept(open.source),
        target: added.target ?? kept(open.target),
        trace,
        rival: added.rival,
      };
    }
    const { source, target } = this.#hasModel(name) ? await this.take(name) : open;
    if (!source && !target) throw new Error(`${added.trace?.name ?? "A trace"} needs its model; open the two together`);
    return { ...added, source, target };
  }
}
