// The panel of Try it: downloads and keys.
import { writeMdl } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { group, help, sheet } from "../../exhibit/player";
import type { RunTask } from "../../support/errors";
import { button } from "../../ui/controls";
import { saveBytes } from "../controls/downloads";
import type { NamedModel } from "../files/model";
import { runSolver } from "../modules";
import { KEY_LIST } from "./keys";
import type { Pilot } from "./pilot";

export function detailsPanel(pilot: Pilot, runTask: RunTask): TemplateResult {
  const { puzzle, scene, status } = pilot.attempt;
  const name = puzzle.run?.name ?? `level-${puzzle.level?.number ?? ""}`;
  const isAvailable = status.steps > 0;
  const saveText = async (): Promise<void> =>
    saveBytes(`${name}.nbt.txt`, await runSolver(new AbortController().signal, "writeTraceText", scene.trace()));
  const model = (model: NamedModel | undefined, role: string, suffix: string): TemplateResult | undefined =>
    model &&
    button(`Download the ${role.toLowerCase()}`, () => saveBytes(`${name}_${suffix}.mdl`, writeMdl(model.bytes)), {
      text: role,
    });
  const downloads = html`<div class="row">
    ${button("Download the trace", () => saveBytes(`${name}.nbt`, scene.trace()), { text: "Trace", isAvailable })}
    ${button("Download the trace as text", () => void runTask(saveText), { text: "As text", isAvailable })}
    ${model(puzzle.source, "Source", "src")} ${model(puzzle.target, "Target", "tgt")}
  </div>`;
  const restart = button("Start again", () => pilot.undo(Infinity));
  const key = ([caps, title]: (typeof KEY_LIST)[number]): TemplateResult =>
    html`<dt>${caps.map((cap) => html`<kbd>${cap}</kbd>`)}</dt>
      <dd>${title}</dd>`;
  return sheet("Details panel", [
    group(
      "Download",
      help("These are the contest’s own formats. The trace is valid once it ends with Halt."),
      downloads,
    ),
    status.isFinished || !isAvailable ? undefined : group("This attempt", html`<div class="row">${restart}</div>`),
    group("Keys", html`<dl class="keys">${KEY_LIST.map(key)}</dl>`),
  ]);
}
