import { html, type TemplateResult } from "lit-html";
import { iconButton } from "../../../ui/controls";
import { formatInteger } from "../../../ui/format";
import { JUMP_TARGETS, type Shortcut } from "../shortcuts";
import type { JumpTarget, Viewer } from "../viewer";

export function jumpsPanel(viewer: Viewer, shortcuts: Shortcut[]): TemplateResult {
  const row = (target: JumpTarget): TemplateResult => {
    const { title, key } = JUMP_TARGETS[target];
    const [before, after] = [viewer.find(target, false), viewer.find(target, true)];
    return html`<div class="jump">
      <span
        >${title}<br /><span class="aside"
          >${after === undefined ? "none ahead" : `${target === "error" ? "after" : "at"} step ${formatInteger(after)}`}</span
        ></span
      >
      ${iconButton("previous", `Previous ${title}`, () => viewer.jump(target, false), { isAvailable: before !== undefined, key: `Shift+${key}` })}
      ${iconButton("next", `Next ${title}`, () => viewer.jump(target, true), { isAvailable: after !== undefined, key })}
    </div>`;
  };
  const shortcut = ({ caps, title }: Shortcut): TemplateResult =>
    html`<dt>${caps.map((cap) => html`<kbd>${cap}</kbd>`)}</dt>
      <dd>${title}</dd>`;
  return html`${(Object.keys(JUMP_TARGETS) as JumpTarget[]).map(row)}
    <p class="aside">Choose a voxel in the picture to go to the step that filled it.</p>
    <dl class="keys">${shortcuts.map(shortcut)}</dl>`;
}
