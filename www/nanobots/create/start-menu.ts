import { starterModel } from "#editor";
import { problemName } from "#nanobots";
import type { TemplateResult } from "lit-html";
import { dropdown } from "../../ui/controls";
import { formatCount } from "../../ui/format";
import { customModel, UNNAMED_MODEL, type NamedModel } from "../files/model";
import type { SavedDrawing } from "./saved-work";

const EMPTY_SIDES = [9, 15, 21, 31];

export const starter = (side?: number): NamedModel => customModel(UNNAMED_MODEL, starterModel(side));

interface Choices {
  /** The model of the run behind the editor. */
  replayed: NamedModel | undefined;
  /** The reader's other drawings. */
  drawings: [id: string, drawing: SavedDrawing][];
  begin: (model: NamedModel) => void;
  resume: (id: string) => void;
}

/** New drawings to begin, and below them the reader's earlier ones. */
export function startMenu({ replayed, drawings, begin, resume }: Choices): TemplateResult {
  const starts = new Map<string, () => NamedModel>([["A room to seal", () => starter()]]);
  for (const side of EMPTY_SIDES) starts.set(`An empty cube of ${side}`, () => starter(side));
  if (replayed) starts.set("The model on show", () => replayed);
  const titles = new Map([["", "New…"], ...[...starts.keys()].map((title) => [title, title] as const)]);
  const earlier = new Map(
    drawings.map(([id, { name, voxels }]) => [
      id,
      problemName(name) + (voxels === undefined ? "" : `, ${formatCount(voxels, "voxel")}`),
    ]),
  );
  const choose = (value: string): void => {
    const model = starts.get(value)?.();
    if (model) begin(model);
    else resume(value);
  };
  return dropdown("Start from", titles, "", choose, { "Your drawings": earlier });
}
