import { html, nothing, type TemplateResult } from "lit-html";
import { iconButton, tabs } from "../../../ui/controls";
import type { Figure } from "../../mode";
import type { Improver } from "../../runs/improver";
import type { Shortcut } from "../shortcuts";
import type { Viewer } from "../viewer";
import { botsPanel } from "./bots";
import { energyPanel } from "./energy";
import { filesPanel } from "./files";
import { jumpsPanel } from "./jumps";
import { layersPanel } from "./layers";
import { planPanel } from "./plan";

const TABS = { plan: "Plan", layers: "Layers", bots: "Bots", energy: "Energy", jumps: "Go to", files: "Files" };
/** A figure this wide starts with its panel open. */
const WIDE_PX = 940;

type Tab = keyof typeof TABS;

/** The tabs beside the picture. */
export class Panel {
  isOpen: boolean;
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  readonly #improver: Improver;
  readonly #startTour: () => void;
  #chosenTab: Tab | undefined;

  constructor(figure: Figure, viewer: Viewer, improver: Improver, startTour: () => void) {
    this.#figure = figure;
    this.#viewer = viewer;
    this.#improver = improver;
    this.#startTour = startTour;
    this.isOpen = figure.host.clientWidth >= WIDE_PX;
  }

  toggle(): void {
    this.isOpen = !this.isOpen;
    this.#figure.renderControls();
  }

  show(tab: Tab): void {
    this.isOpen = true;
    this.#chosenTab = tab;
    this.#figure.renderControls();
  }

  button(): TemplateResult {
    return iconButton("panel", "Details", () => this.toggle(), { isPressed: this.isOpen, key: "I" });
  }

  template(shortcuts: Shortcut[]): TemplateResult | typeof nothing {
    if (!this.isOpen) return nothing;
    const [figure, viewer] = [this.#figure, this.#viewer];
    const { lane, run } = viewer;
    const tab = this.#chosenTab ?? (run?.isPlanned ? "plan" : "layers");
    const sheets = {
      plan: () => planPanel(figure, viewer, this.#improver, this.#startTour),
      layers: () => lane && layersPanel(viewer, lane),
      bots: () => lane && botsPanel(viewer, lane),
      energy: () => lane && energyPanel(lane),
      jumps: () => jumpsPanel(viewer, shortcuts),
      files: () => filesPanel(figure, viewer),
    };
    return html`<div class="panel" part="panel">
      ${tabs(TABS, tab, (chosen) => this.show(chosen))}
      <div class="sheet" role="group" tabindex="0" aria-label="${TABS[tab]} panel">${sheets[tab]()}</div>
    </div>`;
  }
}
