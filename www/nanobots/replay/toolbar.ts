// The row above the picture, which chooses the model.
import { galleryEntries } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { dropdown, toolButton } from "../../ui/controls";
import { filePicker } from "../../ui/file-drop";
import type { Figure } from "../mode";
import { idOf } from "../runs/recent-runs";
import { stats } from "./captions";
import type { Viewer } from "./viewer";

/** No gallery model's name starts like this. */
const RECENT = "recent:";
const TRY = { "try:levels": "Nine levels", "try:model": "This model" };

export function toolbar(figure: Figure, { run, lane, runs }: Viewer): TemplateResult {
  const gallery = Object.fromEntries(galleryEntries().map(({ name, title }) => [name, title]));
  const isGenerated = run?.model?.origin.kind === "gallery";
  const create = (): void => void figure.runTask(() => figure.showEditor());
  const own = new Map(runs.recent.runs.map(([id, { title }]) => [RECENT + id, title]));
  const ownId = run?.hasOwnFiles ? RECENT + idOf(run) : "";
  const chosen = own.has(ownId) ? ownId : isGenerated ? run.name : "";
  const models = chosen ? gallery : { "": run?.name ?? "Choose a model", ...gallery };
  const choose = (value: string): void => {
    if (value in TRY) void figure.runTask(() => figure.showTry(value === "try:model"));
    else if (own.has(value)) runs.openRecent(value.slice(RECENT.length));
    else runs.openGallery(value);
  };
  return html`${dropdown("Model", models, chosen, choose, { Yours: own, "Try it yourself": new Map(Object.entries(TRY)) })}
  ${figure.presentation.names("toolbar") ? stats(lane) : nothing}
  ${filePicker("Open files…", (files) => runs.openFiles(files), "folder")} ${toolButton("pencil", "Create", create)}`;
}
