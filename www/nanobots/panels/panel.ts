import { html, nothing, type TemplateResult } from "lit-html";
import { tabs } from "../../ui/controls";
import type { Attempt } from "../downloads";
import type { Loader } from "../loader";
import type { Shortcut } from "../shortcuts";
import type { Viewer } from "../viewer";
import { botsPanel } from "./bots";
import { energyPanel } from "./energy";
import { filesPanel } from "./files";
import { jumpsPanel } from "./jumps";
import { layersPanel } from "./layers";

const TABS = { layers: "Layers", bots: "Bots", energy: "Energy", jumps: "Go to", files: "Files" };
/** A figure this wide starts with its panel open. */
const ROOMY_PX = 940;

export interface Parts {
  viewer: Viewer;
  loader: Loader;
  shortcuts: Shortcut[];
  attempt: Attempt;
}

/** The tabs beside the picture. */
export class Panel {
  isOpen: boolean;
  readonly #parts: Parts;
  readonly #onChange: () => void;
  #tab: keyof typeof TABS = "layers";

  constructor(parts: Parts, figureWidth: number, onChange: () => void) {
    this.#parts = parts;
    this.#onChange = onChange;
    this.isOpen = figureWidth >= ROOMY_PX;
  }

  show(isOpen: boolean, tab = this.#tab): void {
    this.isOpen = isOpen;
    this.#tab = tab;
    this.#onChange();
  }

  template(): TemplateResult | typeof nothing {
    if (!this.isOpen) return nothing;
    const { viewer, shortcuts } = this.#parts;
    const { lane } = viewer;
    const sheets = {
      layers: () => lane && layersPanel(viewer, lane),
      bots: () => lane && botsPanel(viewer, lane),
      energy: () => lane && energyPanel(lane),
      jumps: () => jumpsPanel(viewer, shortcuts),
      files: () => filesPanel(this.#parts),
    };
    return html`<div class="panel" part="panel">
      ${tabs(TABS, this.#tab, (tab) => this.show(true, tab))}
      <div class="sheet" role="group" tabindex="0" aria-label="${TABS[this.#tab]} panel">${sheets[this.#tab]()}</div>
    </div>`;
  }
}
