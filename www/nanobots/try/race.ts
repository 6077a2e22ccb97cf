import type { AttachedFile } from "../../files/attached-file";
import { saveFiles, withSavedUrl } from "../../files/download";
import { pointerTo } from "../../state/state-files";
import { pointerToModel, textFileOf, type NamedModel } from "../files/model";
import type { Figure } from "../mode";
import type { Attempt } from "./attempt";

/** Opens a finished attempt in the replay, beside the planner's trace for the same problem and as many bots. */
export async function openRace({ runs, notices }: Figure, { puzzle, scene }: Attempt): Promise<void> {
  const files: AttachedFile[] = [];
  const urlOf = (unsaved: AttachedFile): string => {
    const file = withSavedUrl(unsaved);
    files.push(file);
    return file.url;
  };
  const refer = (model: NamedModel | undefined): string | undefined => {
    const reference = model && (puzzle.level ? urlOf(textFileOf(model)) : pointerToModel(model));
    return typeof reference === "object" ? pointerTo(reference) : reference;
  };
  const trace = urlOf({ name: "Yours.nbt", bytes: scene.trace() as Uint8Array<ArrayBuffer> });
  const references = { source: refer(puzzle.source), model: refer(puzzle.target), trace };
  notices.warn(await saveFiles(files));
  runs.openAttributes({ ...references, compare: puzzle.settings.planner }, puzzle.settings, true);
  // A file that could not be stored can be fetched only while something references it.
  await runs.afterLoading(() => files.splice(0));
}
