import type { Canvas, Picture, Renderer } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import panelStyles from "../../assets/styles/nanobots-panel.css";
import styles from "../../assets/styles/nanobots.css";
import type { NanobotsAttributes } from "../attributes/nanobots";
import type { Handlers, Name, StateValues } from "../attributes/table";
import { applyView } from "../exhibit/camera";
import { Exhibit } from "../exhibit/exhibit";
import type { Stage } from "../stage/stage";
import { prefersMotion } from "../support/motion";
import { adoptStyles } from "../support/styles";
import { button, iconButton } from "../ui/controls";
import { acceptDrops } from "../ui/file-drop";
import { listenForKeys, type KeyMap } from "../ui/keys";
import { OrbitControls } from "../ui/orbit";
import type { Playback } from "../ui/playback";
import { progressPill } from "../ui/progress";
import { attributesOf, runOf, stateOf, viewHandlers } from "./attributes";
import { Framing } from "./framing";
import type { Desk } from "./maker/desk";
import type { Maker } from "./maker/maker";
import { module } from "./module";
import { Panel } from "./panels/panel";
import { bottomBar, topBar } from "./replay/bars";
import { describeMoment } from "./replay/overlays";
import { replayScene } from "./replay/scene";
import { shortcuts } from "./replay/shortcuts";
import { faultsOf, successesOf } from "./replay/verdicts";
import { Viewer } from "./replay/viewer";
import { Improver } from "./runs/improver";
import { Loader, type Origin } from "./runs/loader";
import { referenceTo } from "./runs/models";
import type { Run } from "./runs/run";
import type { Tour } from "./tour/tour";
import { Workroom } from "./workroom";

const REPLAY_LABEL = "Construction site. Space plays, and the arrow keys step and cut layers.";

export async function create(host: HTMLElement, card: HTMLElement): Promise<NanobotsExhibit> {
  await module.load();
  return new NanobotsExhibit(host, card);
}

/** A replay, which the maker can cover. They share the first stage and the camera. */
export class NanobotsExhibit extends Exhibit<NanobotsAttributes> {
  readonly viewer = new Viewer(() => this.changed());
  readonly #loader = new Loader({
    runTask: (work) => this.runTask(work),
    onOpened: (run, origin) => this.#onOpened(run, origin),
    onChecked: (run, origin) => this.#onChecked(run, origin),
    onShelved: () => this.#panel.show(true, "files"),
    onShape: (file, { signal, onProgress }) => this.#workroom.enter((maker) => maker.import(file, signal, onProgress)),
    onIllFormed: async (model, origin) => {
      await this.#workroom.enter((maker) => maker.draw(model));
      return origin === "attributes" && this.attributes.has("edit");
    },
    onUpdate: () => this.renderControls(),
  });
  readonly #improver = new Improver(this.#loader, () => this.renderControls());
  readonly #framing = new Framing(this.attributes, this.viewer.camera, (isAnimated) => {
    const { camera, lane } = this.viewer;
    if (this.#maker) this.#maker.bench?.fit(camera, this.#maker.editor !== undefined, isAnimated);
    else lane?.scene.fit(camera, isAnimated);
  });
  readonly #workroom = new Workroom(this.card, this.#desk(), () => this.#onWorkroomToggled());
  readonly #panel: Panel;
  readonly #orbits: OrbitControls[];
  #tour: Tour | undefined;
  #hasAttributes = false;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, {
      attributes: attributesOf(host),
      styles: [styles, panelStyles],
      stageLabel: REPLAY_LABEL,
      module,
    });
    this.createStage(module, "The second trace", (renderer, canvas) => this.paint(renderer, canvas, 1));
    this.#orbits = this.stages.map((stage, index) => this.#listenTo(stage, index));
    const replayShortcuts = shortcuts(this.viewer, {
      typeStep: () => card.querySelector<HTMLElement>(".step input")?.focus(),
      togglePanel: () => this.#panel.show(!this.#panel.isOpen),
    });
    const runTask = (work: () => unknown): Promise<void> => this.runTask(work);
    const startTour = (): void => void runTask(() => this.#showTour(1, true));
    const parts = {
      viewer: this.viewer,
      loader: this.#loader,
      improver: this.#improver,
      shortcuts: replayShortcuts,
      runTask,
      startTour,
    };
    this.#panel = new Panel(parts, host.clientWidth, () => this.renderControls());
    const replayKeys = Object.assign({}, ...replayShortcuts.map(({ keys }) => keys)) as KeyMap;
    listenForKeys(card, new Proxy({}, { get: (_, key: string) => (this.#maker?.keys ?? replayKeys)[key] }));
    card.addEventListener("keydown", (event) => this.#maker?.editor?.hearUndo(event));
    acceptDrops(card, (files) => this.#loader.openFiles(files));
  }

  async afterLoading(act: () => void): Promise<void> {
    while (this.#loader.isBusy) await this.#loader.ended();
    if (!this.isDisposed) act();
  }

  protected async applyAttributes(changed: ReadonlySet<Name<NanobotsAttributes>>): Promise<void> {
    const { attributes, viewer } = this;
    const isFirst = !this.#hasAttributes;
    this.#hasAttributes = true;
    const isReloading = attributes.reopening.some((name) => changed.has(name));
    if (isReloading)
      void this.runTask(() => {
        const { fetchInputs, settings } = runOf(attributes);
        this.#loader.openAttributes(fetchInputs, settings);
      });
    const handlers: Handlers<NanobotsAttributes> = {
      ...viewHandlers(viewer),
      autoplay: () => this.#autoplay(),
      camera: (view) => {
        this.#frame("aimed");
        applyView(viewer.camera, view);
      },
      tour: (stop) =>
        this.#showTour(attributes.has("tour") ? stop : undefined, !attributes.given("model") || !isReloading),
      edit: async () => (await this.#workroom.editAsAsked(viewer.run?.model, isFirst)) && this.#frame("aimed"),
    };
    if (isReloading && attributes.has("seconds")) {
      await this.afterLoading(() => undefined);
      await this.runTask(() => this.#improver.search(viewer.run, true, attributes.get("seconds")));
    }
    await this.afterLoading(() =>
      this.applyEach(handlers, (name) => changed.has(name) || (isReloading && attributes.has(name))),
    );
  }

  protected stateValues(): StateValues<NanobotsAttributes> {
    const { viewer } = this;
    const made = this.#maker?.model;
    const camera = this.#framing.view;
    if (made) return { model: referenceTo(made), edit: this.#maker.editor !== undefined, camera };
    return viewer.run ? { ...stateOf(viewer, viewer.run), tour: this.#tour?.number, camera } : {};
  }

  description(): string {
    return this.#maker?.description ?? describeMoment(this.viewer);
  }

  get timeline(): Playback | undefined {
    return this.#maker ? undefined : this.viewer.playback;
  }

  get isRestorable(): boolean {
    return this.#loader.shelf.size === 0 && !this.#workroom.hasBeenUsed;
  }

  override dispose(): void {
    super.dispose();
    this.#loader.cancel();
    this.#improver.drop();
    this.#workroom.dispose();
    this.viewer.dispose();
  }

  protected override renderControls(): void {
    this.stage.canvas.ariaLabel = this.#maker?.label ?? REPLAY_LABEL;
    super.renderControls();
  }

  protected paint(renderer: Renderer, canvas: Canvas, index = 0): Picture | undefined {
    const { viewer } = this;
    viewer.transport.tick(canvas.now);
    viewer.camera.resize(...canvas.size);
    const [bench, lane] = [this.#maker?.bench, this.#maker ? undefined : viewer.run?.lanes[index]];
    if ((bench ?? lane) && index === 0) this.#framing.keepUp(canvas.size);
    if (!lane) return bench?.draw(renderer, canvas, viewer.camera);
    const picture = lane.scene.draw(renderer, canvas, viewer.camera, viewer.look(lane));
    const moving = picture.moving || viewer.transport.isMoving;
    // Whichever stage moves the shared camera or clock, the other must see where it ends up.
    if (moving) this.stages[1 - index]?.invalidate();
    return { ...picture, moving };
  }

  protected template(): TemplateResult {
    const [{ viewer }, loader, maker, panel] = [this, this.#loader, this.#maker, this.#panel];
    const { lane, run } = viewer;
    const overPicture = html`${(maker ? maker.bench : lane) ? this.#orbits[0]?.buttons() : nothing}
    ${this.cornerButtons()} ${loader.isBusy ? progressPill(loader.progress, () => loader.cancel()) : nothing}
    ${this.notices.fallback()}`;
    if (maker) return maker.template(this.notices.banner(), html`${this.stage.canvas}${overPicture}`, run?.model);

    const panelButton = iconButton("panel", "Details", () => panel.show(!panel.isOpen), {
      isPressed: panel.isOpen,
      key: "I",
    });
    const create = (): void => void this.runTask(() => this.#workroom.enter((maker) => maker.draw()));
    return html`
      ${this.#tour?.template() ?? topBar(viewer, loader, create, this.shows("panel") ? panelButton : undefined)}
      ${this.notices.banner()}
      <div class="middle">
        <div class="scene">${replayScene(viewer, loader, this.#improver, this.stages)} ${overPicture}</div>
        ${panel.template()}
      </div>
      ${bottomBar(viewer)}
    `;
  }

  /** The maker, while it is on show. */
  get #maker(): Maker | undefined {
    return this.#workroom.maker;
  }

  #desk(): Omit<Desk, "leave"> {
    return {
      host: this.host,
      camera: this.viewer.camera,
      runTask: (work) => this.runTask(work),
      refresh: () => this.refresh(),
      changed: () => {
        this.notices.clear();
        this.changed();
      },
      refit: () => this.#maker && this.#frame("fitted"),
      build: (model, showsWormholes) => {
        if (showsWormholes) this.viewer.overlays = ["wormholes"];
        this.#loader.openModel(model, showsWormholes ? { planner: "worms", crew: undefined } : {});
      },
      openFiles: (files) => this.#loader.openFiles(files),
    };
  }

  /** Without a stop it ends the tour. `isStaging` is false where the attributes already give the stop's model. */
  async #showTour(stop: number | undefined, isStaging = false): Promise<void> {
    const hadFocus = this.card.matches(":focus-within");
    if (stop === undefined) {
      this.#tour = undefined;
    } else {
      const { Tour, styles } = await import("./tour/tour");
      if (this.isDisposed) return;
      adoptStyles(this.card.getRootNode() as ShadowRoot, styles);
      this.#panel.isOpen = false;
      this.#tour = new Tour(this.viewer, this.#loader, stop, {
        whenLoaded: (act) => void this.runTask(() => this.afterLoading(act)),
        end: () => void this.#showTour(undefined),
      });
      if (isStaging) this.#tour.goTo(stop);
    }
    this.changed();
    if (hadFocus && !this.card.matches(":focus-within")) this.focus();
  }

  #onWorkroomToggled(): void {
    const hadFocus = this.card.matches(":focus-within");
    if (this.#maker) this.viewer.transport.pause();
    this.#improver.drop();
    this.notices.clear();
    this.#frame("fitted");
    this.changed();
    if (hadFocus) this.focus();
  }

  #frame(framing: "fitted" | "aimed"): void {
    this.#framing.reset(framing);
    this.stage.invalidate();
  }

  #listenTo(stage: Stage, index: number): OrbitControls {
    const { viewer } = this;
    return new OrbitControls(stage.canvas, viewer.camera, {
      onMove: () => {
        this.#framing.release();
        for (const stage of this.stages) stage.invalidate();
      },
      onFit: () => {
        this.#framing.fit(prefersMotion());
        viewer.follow(undefined);
      },
      onHover: (point) => this.#maker?.editor?.hover(point),
      onClick: (point, { pointerType }) => {
        if (this.#maker) return this.#maker.editor?.click(point, pointerType !== "touch");
        viewer.selectLane(index);
        viewer.pick(point);
      },
    });
  }

  #onOpened(run: Run, origin: Origin): void {
    this.#improver.drop();
    if (origin !== "tour" && origin !== "settings") this.#tour = undefined;
    const isNew = this.viewer.open(run, origin === "settings");
    this.#workroom.leave();
    if (isNew || (origin === "files" && this.#framing.isAtFault))
      this.#frame(origin === "attributes" ? "aimed" : "fitted");
    this.notices.clear();
    this.changed();
  }

  #onChecked(run: Run, origin: Origin): void {
    const { viewer } = this;
    viewer.begin();
    this.changed();
    if (origin === "gallery" || origin === "maker") this.#autoplay(origin === "maker");
    // A reader's own model is worth a search. It stays in the background, and so out of `ready`.
    if (origin === "files" || origin === "maker") this.#improver.search(run, false).catch(() => this.#improver.drop());
    const [faults, successes] = [faultsOf(run), successesOf(run)];
    const visit = (): void => {
      if (!viewer.lane?.fault) viewer.selectLane(run.lanes.findIndex((lane) => lane.fault));
      this.#framing.release("at fault");
      viewer.jump("error", true);
    };
    if (faults) this.report(faults, button("Show me", visit, { key: "E" }));
    else if (successes && origin === "files") this.notices.inform(successes);
  }

  #autoplay(isAsked = false): void {
    const { playback } = this.viewer;
    if (!isAsked && !this.attributes.has("autoplay")) playback.pause();
    else if (prefersMotion()) playback.play();
    else if (isAsked || !this.attributes.has("step")) playback.jumpTo(playback.length);
  }
}
