import { html, type TemplateResult } from "lit-html";
import { iconButton } from "../../ui/controls";
import { formatInteger } from "../../ui/format";
import { PLACES, type Shortcut } from "../replay/shortcuts";
import type { Place, Viewer } from "../replay/viewer";

export function jumpsPanel(viewer: Viewer, shortcuts: Shortcut[]): TemplateResult {
  const row = (place: Place): TemplateResult => {
    const { title, key } = PLACES[place];
    const [before, after] = [viewer.find(place, false), viewer.find(place, true)];
    return html`<div class="jump">
      <span
        >${title}<br /><span class="aside"
          >${after === undefined ? "none ahead" : `${place === "error" ? "after" : "at"} step ${formatInteger(after)}`}</span
        ></span
      >
      ${iconButton("previous", `Previous ${title}`, () => viewer.jump(place, false), { isAvailable: before !== undefined, key: `Shift+${key}` })}
      ${iconButton("next", `Next ${title}`, () => viewer.jump(place, true), { isAvailable: after !== undefined, key })}
    </div>`;
  };
  const shortcut = ({ caps, title }: Shortcut): TemplateResult =>
    html`<dt>${caps.map((cap) => html`<kbd>${cap}</kbd>`)}</dt>
      <dd>${title}</dd>`;
  return html`${(Object.keys(PLACES) as Place[]).map(row)}
    <p class="aside">Choose a voxel in the picture to go to the step that filled it.</p>
    <dl class="keys">${shortcuts.map(shortcut)}</dl>`;
}
