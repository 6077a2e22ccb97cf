import { html, type TemplateResult } from "lit-html";
import { group } from "../../../exhibit/player";
import { iconButton } from "../../../ui/controls";
import { capitalised, formatInteger } from "../../../ui/format";
import { JUMP_TARGETS, type Shortcut } from "../shortcuts";
import type { JumpTarget, Viewer } from "../viewer";

export function jumpsPanel(viewer: Viewer, shortcuts: Shortcut[]): TemplateResult {
  const row = (target: JumpTarget): TemplateResult => {
    const { title, meaning, key } = JUMP_TARGETS[target];
    const [before, after] = [viewer.find(target, false), viewer.find(target, true)];
    return html`<div class="jump">
      <span
        >${capitalised(title)} <span class="aside">${meaning}</span><br /><span class="aside"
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
  return html`${group("Go to the previous or next", (Object.keys(JUMP_TARGETS) as JumpTarget[]).map(row))}
  ${group("Keys", html`<dl class="keys">${shortcuts.map(shortcut)}</dl>`)}`;
}
