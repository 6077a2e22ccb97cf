import type { FileEntry, ProblemFiles, Role } from "#solver";
import { openModel, openTrace, type LoadContext, type TraceFile } from "../files/open";
import type { NamedModel } from "../files/model";
import type { PickedFile, PickedFiles } from "../files/picked";
import { runSolver } from "../modules";
import type { Inputs } from "./run";

/** The id of every file that is already on show. */
const SHOWN = 0;

/** The problems from zips and large sets of files. The core pairs the files by name, and this keeps their contents. */
export class ProblemList {
  /** What the reader has typed in the search field. */
  query = "";
  /** In order of name. It is replaced whenever it changes. */
  problems: readonly [name: string, files: ProblemFiles][] = [];
  #files = new Map<number, PickedFile>();
  #lastId = SHOWN;

  get size(): number {
    return this.problems.length;
  }

  get matches(): [name: string, files: ProblemFiles][] {
    const query = this.query.trim().toLowerCase();
    return this.problems.filter(([name]) => name.toLowerCase().includes(query));
  }

  async open(name: string, context: LoadContext): Promise<Inputs> {
    const chosen = await runSolver(context.signal, "selectProblem", this.#entries(), name);
    return openChosen(chosen, this.#files, {}, context);
  }

  /** Returns what to show in place of `shown`. `onListed` is called if the files were added to the list. */
  async add(picked: PickedFiles, shown: Inputs, context: LoadContext, onListed: () => void): Promise<Inputs> {
    const zipped: PickedFile[] = [];
    for (const archive of picked.archives) zipped.push(...(await import("../files/archive")).listArchive(archive));
    const files = new Map(this.#files);
    const register = (file: PickedFile): FileEntry => {
      files.set(++this.#lastId, file);
      return { id: this.#lastId, name: file.name, role: file.role };
    };
    const { list, chosen } = await runSolver(context.signal, "pairFiles", {
      listed: this.#entries(),
      shown: shownEntries(shown),
      loose: picked.loose.map(register),
      zipped: zipped.map(register),
    });
    if (list) {
      this.problems = list;
      const listedIds = new Set(this.#entries().map(({ id }) => id));
      this.#files = new Map([...files].filter(([id]) => listedIds.has(id)));
      onListed();
    }
    if ("Err" in chosen) throw new Error(chosen.Err);
    return openChosen(chosen.Ok, files, shown, context);
  }

  #entries(): FileEntry[] {
    return this.problems.flatMap(([, { source, target, trace }]) => [source ?? [], target ?? [], trace ?? []].flat());
  }
}

function shownEntries({ source, target, trace, rival }: Inputs): ProblemFiles {
  const entry = (role: Role, name: string | undefined): FileEntry | undefined =>
    name === undefined ? undefined : { id: SHOWN, name, role };
  return {
    source: entry("source", source?.name),
    target: entry("target", target?.name),
    trace: entry("trace", trace?.file.name),
    rival: entry("trace", typeof rival === "string" ? rival : rival?.file.name),
  };
}

async function openChosen(
  chosen: ProblemFiles,
  files: Map<number, PickedFile>,
  shown: Inputs,
  context: LoadContext,
): Promise<Inputs> {
  const asModel = async (file: PickedFile): Promise<NamedModel> => openModel(await file.read(), context, file.content);
  const asTrace = async (file: PickedFile): Promise<TraceFile> =>
    openTrace(await file.read(), context.signal, file.content);
  const fill = async <Slot extends keyof Inputs>(
    slot: Slot,
    open: (file: PickedFile) => Promise<Inputs[Slot]>,
  ): Promise<Inputs[Slot]> => {
    const id = chosen[slot]?.id;
    const file = files.get(id ?? SHOWN);
    return id === SHOWN ? shown[slot] : file && open(file);
  };
  // In turn, so that with several bad files the message is always about the same one.
  return {
    source: await fill("source", asModel),
    target: await fill("target", asModel),
    trace: await fill("trace", asTrace),
    rival: await fill("rival", asTrace),
  };
}
