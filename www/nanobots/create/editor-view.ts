// The editor's controls.
import { overlayColour, type OverlayKind } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, dropdown, iconButton, slider, uprightSlider } from "../../ui/controls";
import { formatCount, formatInteger } from "../../ui/format";
import { swatch } from "../../ui/swatch";
import { MIRRORS, type Editor } from "./editor";

export const EDITOR_LABEL =
  "Voxel editor. The arrow keys move the cursor, Page Up and Page Down lift it, and Space adds or erases.";

/** `startMenu` offers other drawings. */
export function editorTools(editor: Editor, startMenu: TemplateResult): TemplateResult {
  const { tools, status } = editor;
  return html`<div class="segments" role="group" aria-label="Tool">
      ${button("Add", () => editor.use({ erases: false }), { isPressed: !tools.erases, key: "E" })}
      ${button("Erase", () => editor.use({ erases: true }), { isPressed: tools.erases, key: "E" })}
    </div>
    ${button("Box", () => editor.use({ isBox: !tools.isBox }), { isPressed: tools.isBox, key: "B" })}
    ${dropdown("Mirror", MIRRORS, tools.mirror, (mirror) => editor.use({ mirror }))}
    <div class="row">
      ${iconButton("undo", "Undo", () => editor.undo(), { isAvailable: editor.canUndo, key: "Z" })}
      ${iconButton("redo", "Redo", () => editor.redo(), { isAvailable: status.canRedo, key: "Shift+Z" })}
    </div>
    <div class="last">${startMenu}</div>`;
}

function hint({ tools, anchor, cursor, warning }: Editor): TemplateResult {
  if (cursor && warning) return html`<span class="bad">(${cursor.join(", ")}): ${warning}</span>`;
  const verb = tools.erases ? "erase" : "add";
  const task = tools.isBox ? `the box’s ${anchor ? "opposite" : "first"} corner` : `to ${verb} a voxel`;
  return html`${cursor ? `(${cursor.join(", ")}) ` : ""}<span class="for-mouse">Click</span
    ><span class="for-touch">Tap</span> ${task}, and drag to turn.
    <span class="for-mouse">Or use the arrows, Page Up or Down, and Space.</span>`;
}

export function editorOverlay(editor: Editor): TemplateResult {
  const { status, tools, plan } = editor;
  const top = status.resolution - 1;
  const finding = (kind: OverlayKind, count: number, text: string): TemplateResult | typeof nothing =>
    count > 0 ? swatch(overlayColour(kind, 1), text) : nothing;
  const heightSlider = html`<label class="height" data-overlay
    >Box height ${slider("Box height", [1, top], tools.height, (height) => editor.use({ height }))}<b
      >${tools.height}</b
    ></label
  >`;
  return html`<div class="layer-slider" data-overlay>
      <span>Layer<b>${tools.layer ?? "all"}</b></span>
      ${uprightSlider("Layer", [0, top], tools.layer ?? top, (layer) => editor.showLayer(layer))}
    </div>
    <div class="findings" data-overlay role="status">
      <p class="swatches">
        <b>${formatCount(status.voxels, "voxel")}</b>
        ${finding("floating", status.floating, `${formatInteger(status.floating)} floating`)}
        ${finding("reserved", status.onMargins, `${formatInteger(status.onMargins)} on the margin`)}
        ${finding("hollows", status.hollows, formatCount(status.hollows, "hollow"))}
      </p>
      ${status.isStarterRoom ? html`<p>Close the doorway, and see how the bots get out.</p>` : nothing}
      ${plan.outcome ? html`<p class="aside">${plan.outcome}</p>` : nothing}
      ${editor.hasSaveFailed ? html`<p class="bad">This browser will not keep the drawing; download it.</p>` : nothing}
    </div>
    ${tools.isBox ? heightSlider : nothing}`;
}

export function editorPrompt(editor: Editor): TemplateResult {
  return html`<p class="prompt aside" aria-live="polite"><span>${hint(editor)}</span></p>`;
}
