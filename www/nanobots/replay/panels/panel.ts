import { html, type TemplateResult } from "lit-html";
import { sheet } from "../../../exhibit/player";
import { adoptStyles } from "../../../support/styles";
import { tabs, toolButton } from "../../../ui/controls";
import type { Figure } from "../../mode";
import type { Improver } from "../../runs/improver";
import type { Shortcut } from "../shortcuts";
import type { Viewer } from "../viewer";

const TABS = { view: "View", plan: "Plan", bots: "Bots", energy: "Energy", jumps: "Go to", files: "Files" };
/** A figure this wide starts with its panel open, if the author names it. */
const WIDE_PX = 940;

type Tab = keyof typeof TABS;

let sheets: typeof import("./sheets") | undefined;

/** The tabs beside the picture. */
export class Panel {
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  readonly #improver: Improver;
  readonly #startTour: () => void;
  readonly #isWide: boolean;
  /** `undefined` until something opens or closes it. */
  #isOpened: boolean | undefined;
  #tab: Tab = "view";
  #hasAskedForSheets = false;

  constructor(figure: Figure, viewer: Viewer, improver: Improver, startTour: () => void) {
    this.#figure = figure;
    this.#viewer = viewer;
    this.#improver = improver;
    this.#startTour = startTour;
    this.#isWide = figure.host.clientWidth >= WIDE_PX;
  }

  get #isOpen(): boolean {
    return this.#isOpened ?? (this.#isWide && this.#figure.presentation.names("panel"));
  }

  close(): void {
    this.#isOpened = false;
  }

  toggle(): void {
    this.#isOpened = !this.#isOpen;
    // After a failed download, opening the panel again tries again.
    this.#hasAskedForSheets = false;
    this.#figure.renderControls();
  }

  show(tab: Tab): void {
    this.#isOpened = true;
    this.#tab = tab;
    this.#figure.renderControls();
  }

  button(): TemplateResult {
    return toolButton("panel", "Details", () => this.toggle(), { isExpanded: this.#isOpen, key: "I" });
  }

  template(shortcuts: Shortcut[]): TemplateResult | undefined {
    if (!this.#isOpen) return undefined;
    const [figure, viewer, sheets] = [this.#figure, this.#viewer, this.#loadSheets()];
    const [{ lane }, tab] = [viewer, this.#tab];
    if (sheets) adoptStyles(figure.card.getRootNode() as ShadowRoot, sheets.styles);
    const content = {
      view: () => lane && sheets?.viewPanel(figure, viewer, lane),
      plan: () => sheets?.planPanel(figure, viewer, this.#improver, this.#startTour),
      bots: () => lane && sheets?.botsPanel(viewer, lane),
      energy: () => lane && sheets?.energyPanel(lane),
      jumps: () => sheets?.jumpsPanel(viewer, shortcuts),
      files: () => sheets?.filesPanel(figure, viewer),
    };
    return html`${tabs(TABS, tab, (chosen) => this.show(chosen))} ${sheet(`${TABS[tab]} panel`, content[tab]())}`;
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
