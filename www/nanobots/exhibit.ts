import type { Canvas, Picture, Renderer } from "#core";
import { html, nothing, type TemplateResult } from "lit-html";
import styles from "../../assets/styles/nanobots.css";
import panelStyles from "../../assets/styles/nanobots-panel.css";
import { attributeOf } from "../runtime/attributes";
import { loadCore } from "../runtime/core";
import { prefersMotion, type Stage } from "../runtime/stage";
import { button, counted, grouped, iconButton, tabs } from "../ui/controls";
import { Exhibit } from "../ui/exhibit";
import { acceptDrops } from "../ui/file-drop";
import { listenForKeys } from "../ui/keys";
import { Orbit } from "../ui/orbit";
import { bottomBar, topBar } from "./bars";
import { Loader, type Origin } from "./loader";
import { layerSlider, legend, pickedNote } from "./overlays";
import { botsPanel } from "./panels/bots";
import { energyPanel } from "./panels/energy";
import { filesPanel } from "./panels/files";
import { jumpsPanel } from "./panels/jumps";
import { layersPanel } from "./panels/layers";
import type { Lane, Run } from "./run";
import { shortcuts, type Shortcut } from "./shortcuts";
import { Viewer } from "./viewer";

const INPUT_ATTRIBUTES = ["model", "source", "trace", "compare", "rules", "planner"];
const TABS = { layers: "Layers", bots: "Bots", energy: "Energy", jumps: "Go to", files: "Files" };
/** A figure this wide starts with its panel open. */
const ROOMY_PX = 940;

export async function create(host: HTMLElement, card: HTMLElement): Promise<NanobotsExhibit> {
  await loadCore();
  return new NanobotsExhibit(host, card);
}

export class NanobotsExhibit extends Exhibit {
  readonly viewer = new Viewer(() => this.changed());
  readonly #rivalStage = this.createStage("The second trace", (renderer, canvas) => this.paint(renderer, canvas, 1));
  readonly #loader = new Loader({
    attempt: (work) => this.attempt(work),
    onOpened: (run) => this.#onOpened(run),
    onChecked: (run, origin) => this.#onChecked(run, origin),
    onShelved: () => this.#showPanel(true, "files"),
    onUpdate: () => this.renderControls(),
  });
  readonly #orbits: Orbit[];
  readonly #shortcuts: Shortcut[];
  #tab: keyof typeof TABS = "layers";
  #isPanelOpen = this.host.clientWidth >= ROOMY_PX;
  /** Until the reader moves the camera, it frames the model whatever the figure's size. */
  #isFitted = true;
  #fittedSize = "";

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, [styles, panelStyles], "Construction site. Space plays, and the arrow keys step and cut layers.");
    this.#orbits = this.stages.map((stage, index) => this.#listenTo(stage, index));
    this.#shortcuts = shortcuts(this.viewer, {
      typeStep: () => card.querySelector<HTMLElement>(".step input")?.focus(),
      togglePanel: () => this.#showPanel(!this.#isPanelOpen),
    });
    for (const { keys } of this.#shortcuts) listenForKeys(card, keys ?? {});
    acceptDrops(card, (files) => this.#loader.openFiles(files));
  }

  async afterLoading(act: () => void): Promise<void> {
    while (this.#loader.isBusy) await this.#loader.ended();
    act();
  }

  async applyAttributes(changed: ReadonlySet<string>): Promise<void> {
    const isReloading = INPUT_ATTRIBUTES.some((name) => changed.has(name));
    if (isReloading) this.#loader.openAttributes(this.host);
    const applies = (name: string): boolean => changed.has(name) || (isReloading && this.host.hasAttribute(name));
    await this.afterLoading(() => {
      const { viewer } = this;
      if (applies("layer")) viewer.cutAt(1, this.#wholeNumber("layer") ?? Infinity);
      if (applies("step")) viewer.playback.seek(this.#wholeNumber("step") ?? 0);
      if (applies("autoplay")) this.#autoplay();
    });
  }

  protected override get stages(): Stage[] {
    return [this.stage, this.#rivalStage];
  }

  protected paint(renderer: Renderer, canvas: Canvas, index = 0): Picture | undefined {
    const { viewer } = this;
    viewer.transport.tick(canvas.now);
    const lane = viewer.run?.lanes[index];
    if (!lane) return undefined;
    viewer.camera.resize(...canvas.size);
    if (index === 0 && this.#fittedSize !== String(canvas.size)) {
      this.#fittedSize = String(canvas.size);
      if (this.#isFitted) lane.scene.fit(viewer.camera, false);
    }
    const picture = lane.scene.draw(renderer, canvas, viewer.camera, viewer.look(lane));
    const moving = picture.moving || viewer.transport.isMoving;
    // Whichever stage moves the shared camera or clock, the other must see where it ends up.
    if (moving) this.stages[1 - index]?.invalidate();
    return { ...picture, moving };
  }

  protected template(): TemplateResult {
    const { viewer } = this;
    const { lane, run, picked } = viewer;
    const isComparing = (run?.lanes.length ?? 0) > 1;
    const panelButton = iconButton("panel", "Details", () => this.#showPanel(!this.#isPanelOpen), {
      isPressed: this.#isPanelOpen,
      key: "I",
    });
    const note = this.#loader.isBusy ? "Working…" : picked ? pickedNote(picked) : "";
    return html`
      ${topBar(viewer, this.#loader, panelButton)}
      <div class="middle">
        <div class="scene">
          <div class="lanes">
            ${this.stages.map(
              (stage, index) =>
                html`<div class="lane" ?hidden=${index > 0 && !isComparing}>
                  ${stage.canvas} ${isComparing ? this.#caption(run?.lanes[index], index) : nothing}
                </div>`,
            )}
          </div>
          ${lane ? html`${layerSlider(viewer)} ${legend(viewer, lane)} ${this.#orbits[0]?.buttons()}` : nothing}
          ${lane || this.#loader.isBusy ? nothing : html`<p class="notice">Choose a model above, or drop one here.</p>`}
          <p class="note" role="status">${note || nothing}</p>
          ${this.messages()}
        </div>
        ${this.#isPanelOpen ? this.#panel(lane) : nothing}
      </div>
      ${bottomBar(viewer)}
    `;
  }

  #caption(lane: Lane | undefined, index: number): TemplateResult | undefined {
    return (
      lane &&
      html`<button
        class="caption"
        aria-pressed=${lane === this.viewer.lane}
        @click=${() => this.viewer.selectLane(index)}
      >
        <b>${lane.name}</b><span>${grouped(lane.moment.energy)} after ${counted(lane.moment.step, "step")}</span>
      </button>`
    );
  }

  #panel(lane: Lane | undefined): TemplateResult {
    const { viewer } = this;
    const panels = {
      layers: () => lane && layersPanel(viewer, lane),
      bots: () => lane && botsPanel(viewer, lane),
      energy: () => lane && energyPanel(lane),
      jumps: () => jumpsPanel(viewer, this.#shortcuts),
      files: () => filesPanel(this.#loader, viewer.run),
    };
    return html`<div class="panel">
      ${tabs(TABS, this.#tab, (tab) => this.#showPanel(true, tab))}
      <div class="sheet" role="group" tabindex="0" aria-label="${TABS[this.#tab]} panel">${panels[this.#tab]()}</div>
    </div>`;
  }

  #showPanel(isOpen: boolean, tab = this.#tab): void {
    this.#isPanelOpen = isOpen;
    this.#tab = tab;
    this.renderControls();
  }

  #listenTo(stage: Stage, index: number): Orbit {
    const { viewer } = this;
    return new Orbit(stage.canvas, viewer.camera, {
      onMove: () => {
        this.#isFitted = false;
        for (const stage of this.stages) stage.invalidate();
      },
      onFit: () => {
        this.#isFitted = true;
        viewer.lane?.scene.fit(viewer.camera, prefersMotion());
        viewer.follow(undefined);
      },
      onClick: (spot) => {
        viewer.selectLane(index);
        viewer.pick(spot);
      },
    });
  }

  #onOpened(run: Run): void {
    if (this.viewer.open(run)) {
      this.#isFitted = true;
      this.#fittedSize = "";
    }
    this.clearProblem();
    this.changed();
  }

  #onChecked(run: Run, origin: Origin): void {
    const { viewer } = this;
    viewer.begin();
    this.changed();
    if (origin === "gallery") this.#autoplay();
    const faults = run.lanes.flatMap((lane) => lane.fault ?? []);
    const visit = (): void => {
      if (!viewer.lane?.fault) viewer.selectLane(run.lanes.findIndex((lane) => lane.fault));
      this.#isFitted = false;
      viewer.jump("error", true);
    };
    if (faults.length > 0) this.report(faults.join("\n"), button("Show me", visit, { key: "E" }));
  }

  #autoplay(): void {
    const { playback } = this.viewer;
    if (!this.host.hasAttribute("autoplay")) playback.pause();
    else if (prefersMotion()) playback.play();
    else if (!this.host.hasAttribute("step")) playback.jumpTo(playback.length);
  }

  #wholeNumber(name: string): number | undefined {
    const value = attributeOf(this.host, name);
    if (value && !/^\d+$/.test(value)) throw new Error(`${name}="${value}": expected a whole number, 0 or more`);
    return value ? Number(value) : undefined;
  }
}
