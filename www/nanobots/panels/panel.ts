import { html, nothing, type TemplateResult } from "lit-html";
import type { RunTask } from "../../support/errors";
import { tabs } from "../../ui/controls";
import type { Shortcut } from "../replay/shortcuts";
import type { Viewer } from "../replay/viewer";
import type { Improver } from "../runs/improver";
import type { Loader } from "../runs/loader";
import { botsPanel } from "./bots";
import { energyPanel } from "./energy";
import { filesPanel } from "./files";
import { jumpsPanel } from "./jumps";
import { layersPanel } from "./layers";
import { planPanel } from "./plan";

const TABS = { plan: "Plan", layers: "Layers", bots: "Bots", energy: "Energy", jumps: "Go to", files: "Files" };
/** A figure this wide starts with its panel open. */
const ROOMY_PX = 940;

export interface Parts {
  viewer: Viewer;
  loader: Loader;
  shortcuts: Shortcut[];
  improver: Improver;
  runTask: RunTask;
  startTour: () => void;
}

/** The tabs beside the picture. */
export class Panel {
  isOpen: boolean;
  readonly #parts: Parts;
  readonly #onChange: () => void;
  #chosenTab: keyof typeof TABS | undefined;

  constructor(parts: Parts, figureWidth: number, onChange: () => void) {
    this.#parts = parts;
    this.#onChange = onChange;
    this.isOpen = figureWidth >= ROOMY_PX;
  }

  show(isOpen: boolean, tab = this.#chosenTab): void {
    this.isOpen = isOpen;
    this.#chosenTab = tab;
    this.#onChange();
  }

  template(): TemplateResult | typeof nothing {
    if (!this.isOpen) return nothing;
    const { viewer, shortcuts } = this.#parts;
    const { lane, run } = viewer;
    const tab = this.#chosenTab ?? (run?.isPlanned ? "plan" : "layers");
    const sheets = {
      plan: () => planPanel(this.#parts),
      layers: () => lane && layersPanel(viewer, lane),
      bots: () => lane && botsPanel(viewer, lane),
      energy: () => lane && energyPanel(lane),
      jumps: () => jumpsPanel(viewer, shortcuts),
      files: () => filesPanel(this.#parts),
    };
    return html`<div class="panel" part="panel">
      ${tabs(TABS, tab, (chosen) => this.show(true, chosen))}
      <div class="sheet" role="group" tabindex="0" aria-label="${TABS[tab]} panel">${sheets[tab]()}</div>
    </div>`;
  }
}
