import { html, nothing, type TemplateResult } from "lit-html";
import { iconButton, tabs } from "../../../ui/controls";
import type { Figure } from "../../mode";
import type { Improver } from "../../runs/improver";
import type { Shortcut } from "../shortcuts";
import type { Viewer } from "../viewer";

const TABS = { plan: "Plan", layers: "Layers", bots: "Bots", energy: "Energy", jumps: "Go to", files: "Files" };
/** A figure this wide starts with its panel open. */
const WIDE_PX = 940;

type Tab = keyof typeof TABS;

let sheets: typeof import("./sheets") | undefined;

/** The tabs beside the picture. */
export class Panel {
  isOpen: boolean;
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  readonly #improver: Improver;
  readonly #startTour: () => void;
  #chosenTab: Tab | undefined;
  #hasAskedForSheets = false;

  constructor(figure: Figure, viewer: Viewer, improver: Improver, startTour: () => void) {
    this.#figure = figure;
    this.#viewer = viewer;
    this.#improver = improver;
    this.#startTour = startTour;
    this.isOpen = figure.host.clientWidth >= WIDE_PX;
  }

  toggle(): void {
    this.isOpen = !this.isOpen;
    // After a failed download, opening the panel again tries again.
    this.#hasAskedForSheets = false;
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
    const [figure, viewer, sheets] = [this.#figure, this.#viewer, this.#loadSheets()];
    const { lane, run } = viewer;
    const tab = this.#chosenTab ?? (run?.isPlanned ? "plan" : "layers");
    const content = {
      plan: () => sheets?.planPanel(figure, viewer, this.#improver, this.#startTour),
      layers: () => lane && sheets?.layersPanel(viewer, lane),
      bots: () => lane && sheets?.botsPanel(viewer, lane),
      energy: () => lane && sheets?.energyPanel(lane),
      jumps: () => sheets?.jumpsPanel(viewer, shortcuts),
      files: () => sheets?.filesPanel(figure, viewer),
    };
    return html`<div class="panel" part="panel">
      ${tabs(TABS, tab, (chosen) => this.show(chosen))}
      <div class="sheet" role="group" tabindex="0" aria-label="${TABS[tab]} panel">${content[tab]()}</div>
    </div>`;
  }

  /** Starts the download, the first time, and renders again when it ends. */
  #loadSheets(): typeof sheets {
    if (!sheets && !this.#hasAskedForSheets) {
      this.#hasAskedForSheets = true;
      void this.#figure.runTask(async () => {
        sheets = await import("./sheets");
        this.#figure.renderControls();
      });
    }
    return sheets;
  }
}
