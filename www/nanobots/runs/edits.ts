// An edited trace is a saved file that each change replaces. Its URL never changes, so the address, Back and the
// Model menu all lead to its latest text, and it has one entry in each.
import type { AttachedFile } from "../../files/attached-file";
import { replaceSaved } from "../../files/download";
import { savedIdOf, savedUrl } from "../../files/saved-url";
import { MissingFileError } from "../../support/errors";
import { randomId } from "../../support/ids";
import { fetchFile, openTrace, type TraceFile } from "../files/open";
import type { Lane } from "./lane";
import { isSameBytes } from "./revisions";
import type { RecentRuns } from "./recent-runs";
import type { Inputs, Run } from "./run";

/** No other saved file's id starts like this. */
const EDIT_ID = "edit_";

/** What this file needs of the `RunStore`, which imports it. */
interface Runs {
  readonly run: Run | undefined;
  readonly isBusy: boolean;
  afterLoading(act: () => void): Promise<void>;
  revise(inputs: Inputs, revision: "sync"): Promise<void>;
}

export type TraceSlot = "trace" | "rival";

/** What this page last wrote, by URL. A version that storage refused lasts only as long as it is here. */
const written = new Map<string | undefined, AttachedFile>();

export function slotOf(run: Run, lane: Lane): TraceSlot {
  return lane === run.lanes[0] ? "trace" : "rival";
}

/** The file that a lane's trace was read from, unless a planner made it. */
export function traceFileOf(run: Run, lane: Lane): TraceFile | undefined {
  const input = run.inputs[slotOf(run, lane)];
  return typeof input === "object" && input.kind === "file" ? input : undefined;
}

/** The same, if it is an edited trace: the reader's, or one from a link. */
export function draftOf(run: Run, lane: Lane): TraceFile | undefined {
  const trace = traceFileOf(run, lane);
  return trace?.draft === undefined ? undefined : trace;
}

/** Whether a change replaces this file. Any other is copied first. */
export function isOwnEdit({ url }: Pick<AttachedFile, "url">): boolean {
  return savedIdOf(url)?.startsWith(EDIT_ID) ?? false;
}

/** The name and the URL for a new edited trace. The name differs from this model's others in the Model menu. */
export function newEdit(run: Run, recent: RecentRuns): Omit<AttachedFile, "bytes"> {
  for (let count = 1; ; count++) {
    const name = `edited${count > 1 ? `-${count}` : ""}.nbt.txt`;
    if (!recent.runs.some(([, { title }]) => title.startsWith(`${run.name} · `) && title.includes(name)))
      return { name, url: savedUrl(EDIT_ID + randomId(), name) };
  }
}

/** Returns a warning for the reader if it could not be kept. */
export function saveEdit(file: AttachedFile): Promise<string | undefined> {
  written.set(file.url, file);
  return replaceSaved(file);
}

/** Shows what another tab has made of the edited traces on show. */
export async function takeUpEdits(runs: Runs, signal: AbortSignal): Promise<void> {
  for (const slot of ["trace", "rival"] as const) {
    await runs.afterLoading(() => undefined);
    const { run } = runs;
    const shown = run?.inputs[slot];
    if (!run || typeof shown !== "object" || !isOwnEdit(shown.file)) continue;
    const { url = "" } = shown.file;
    const own = written.get(url);
    const stored = await fetchFile(url, signal).catch((error: unknown) => {
      // It was deleted to make room, and the next change will store it again.
      if (error instanceof MissingFileError) return shown.file;
      throw error;
    });
    if ([shown.file, own].some((known) => known && isSameBytes(known.bytes, stored.bytes))) continue;
    const trace = await openTrace(stored, signal);
    // Whatever the reader has done here meanwhile is newer.
    if (runs.run !== run || runs.isBusy || written.get(url) !== own) continue;
    written.delete(url);
    await runs.revise({ ...run.inputs, [slot]: trace }, "sync");
  }
}
