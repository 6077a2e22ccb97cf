import { ExpogoScene, parseJumps, type Canvas, type Picture, type Renderer } from "#expogo";
import { html, nothing, type TemplateResult } from "lit-html";
import styles from "../../assets/styles/expogo.css";
import { EXPOGO_ATTRIBUTES, type ExpogoAttributes } from "../attributes/expogo";
import { sourceOf } from "../attributes/overrides";
import { AttributeReader } from "../attributes/reader";
import type { Solo } from "../attributes/registry";
import type { Handlers, Name, StateValues } from "../attributes/table";
import { applyView } from "../exhibit/camera";
import { Exhibit } from "../exhibit/exhibit";
import { player, playerStyles } from "../exhibit/player";
import { solo } from "../exhibit/solo";
import type { ViewValues } from "../exhibit/view-keeper";
import { insetsOf } from "../stage/covered";
import { placementOf } from "../stage/placement";
import type { FigureValues } from "../state/values";
import { WorkStore } from "../state/work-store";
import { prefersMotion } from "../support/motion";
import { dropdown, tabs, textField, toolButton } from "../ui/controls";
import { acceptDrops } from "../ui/file-drop";
import { listenForKeys } from "../ui/keys";
import type { ScreenPoint } from "../ui/orbit";
import type { Playback } from "../ui/playback";
import { Attempts } from "./attempts";
import { CaseList } from "./cases";
import { Controller, type Mode } from "./controller";
import { SavedCases } from "./saved-cases";
import { module } from "./module";
import { cameraButtons, keepButtons, legend, optionsSheet } from "./options";
import { attemptPanel, bitsAlone, lessonPanel, pathPanel } from "./panels";
import { PlaneInput } from "./input";
import { expogoValues } from "./values";

const MODES: Record<Mode, string> = {
  path: "Path",
  halving: "Halving",
  bits: "Bits",
  try: "Try it",
  cases: "Code Jam",
};
/** On a phone, a target with more characters than this gets a row of its own. */
const SHORT_TARGET = 9;
const OWN_ATTEMPTS = "own";

export async function create(host: HTMLElement, card: HTMLElement): Promise<ExpogoExhibit> {
  await module.load();
  return new ExpogoExhibit(host, card);
}

export class ExpogoExhibit extends Exhibit<ExpogoAttributes> {
  readonly #attempts = new Attempts(WorkStore.of(this.host));
  readonly #savedCases = new SavedCases(WorkStore.of(this.host));
  readonly controller = new Controller(
    this.#attempts,
    this.tempo,
    () => this.changed(),
    (isStateChange) => {
      if (!this.controller.hasUnitCells) this.#input.setCursor(undefined);
      if (isStateChange) this.changed();
      else this.refresh();
    },
  );
  readonly #input: PlaneInput = new PlaneInput(
    this.stage.canvas,
    this.controller,
    (cell) => this.#pick(cell),
    () => this.refresh(),
  );
  readonly #cases = new CaseList(this.#savedCases, {
    runTask: (work) => void this.runTask(work),
    pick: (target) => this.#pick(target),
    changed: () => {
      this.notices.clear();
      this.changed();
    },
    report: (message) => this.report(message),
    warn: (message) => this.notices.warn(message),
  });

  /** Tracking moves the camera during its first frame, so the `camera` attribute is applied again after that. */
  #mustReapplyView = false;
  #areOptionsOpen = false;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, {
      attributes: new AttributeReader(host, EXPOGO_ATTRIBUTES, {}),
      styles: [playerStyles, styles],
      stageLabel: "Expogo plane. The arrow keys move the cursor, and Enter jumps to it.",
      module,
    });
    const { playback } = this.controller;
    this.stage.onFrame = (now) => {
      const wasMoving = playback.isMoving;
      playback.tick(now);
      // The letters and bits follow the hop's progress.
      if (wasMoving && this.controller.mode !== "cases") this.renderControls();
      return playback.isMoving;
    };
    listenForKeys(card, {
      Space: () => playback.toggle(1),
      Comma: () => playback.stepOnce(-1),
      Period: () => playback.stepOnce(1),
    });
    acceptDrops(card, (files) => {
      this.#setMode("cases");
      this.#cases.open(files);
    });
  }

  override get timeline(): Playback {
    return this.controller.playback;
  }

  override get isRestorable(): boolean {
    return this.#cases.isEmpty;
  }

  override get solos(): Solo[] {
    return this.controller.mode === "bits" ? ["plane", "bits"] : ["plane"];
  }

  override description(): string {
    const { solution, attempt } = this.controller;
    if (!solution) return "An empty plane, with no target yet.";
    const jumps = solution.jumps ? `The jumps are ${solution.path}. ` : "";
    const attemptText = attempt && `${attempt.letters ? `Jumped ${attempt.letters}. ` : ""}${attempt.message}`;
    return `Target (${solution.target}). ${attemptText ?? jumps + solution.verdict}`;
  }

  override connect(signal: AbortSignal): void {
    super.connect(signal);
    const sync = (): void => {
      this.controller.reloadAttempt();
      if (this.#savedCases.hasChanged)
        void this.runTask(() => this.#cases.restore(this.attributes.get("cases"), false));
    };
    // A page that Back brings out of the browser's cache has missed the storage events.
    for (const type of ["storage", "pageshow"]) addEventListener(type, sync, { signal });
  }

  override dispose(): void {
    super.dispose();
    this.#cases.stop();
    this.controller.scene.free();
    this.controller.camera.free();
  }

  project(x: number, y: number): ScreenPoint {
    const { left, top, scale } = placementOf(this.stage.canvas);
    this.#resizeCamera();
    const [across = NaN, down = NaN] = ExpogoScene.project(this.controller.camera, x, y) ?? [];
    return { x: left + across * scale, y: top + down * scale };
  }

  protected stateValues(): StateValues<ExpogoAttributes> {
    return { ...this.controller.state, cases: this.controller.mode === "cases" ? this.#cases.file : undefined };
  }

  protected ownValues(): FigureValues {
    return expogoValues(this.controller, (target) => {
      this.notices.clear();
      this.#resizeCamera();
      this.controller.setTarget(target, "instant");
    });
  }

  protected viewValues(): ViewValues<ExpogoAttributes> {
    const [{ state, solution }, { attributes }] = [this.controller, this];
    const start = solution && attributes.isOverridden("jumps") ? this.#attempts.startFor(solution.target) : undefined;
    const isOwn =
      (solution && this.#attempts.hasProgress(solution.target)) ||
      (state.mode === "cases" && this.#savedCases.hasInput);
    return {
      attributes: {
        ...state,
        jumps: start,
        cases: attributes.isOverridden("cases") ? attributes.get("cases") : undefined,
      },
      // A visitor who picks another target goes on with their own attempt at it, also after a reload.
      work: start === undefined && sourceOf(this.host).isVisit ? OWN_ATTEMPTS : undefined,
      workStatus: isOwn ? "own" : "none",
    };
  }

  protected applyAttributes(changed: ReadonlySet<Name<ExpogoAttributes>>, isSmooth: boolean): void {
    const { controller, attributes } = this;
    const { kind, isVisit, work } = sourceOf(this.host);
    const isTimeline = (name: string): boolean => name === "step" || name === "autoplay";
    const handlers: Handlers<ExpogoAttributes> = {
      ...this.commonHandlers(),
      mode: (mode) => this.#setMode(this.presentation.only === "bits" ? "bits" : mode),
      flat: (isFlat) => controller.setFlat(isFlat, false),
      map: (map) => controller.setMap(map === "none" ? undefined : map),
      follow: (isFollowing) => {
        if (controller.isFollowing === isFollowing) return;
        controller.toggleFollowing();
        controller.playback.pause();
      },
      target: (target) =>
        target ? attributes.withContext("target", () => controller.setTarget(target, "instant")) : controller.clear(),
      keep: (targets = []) => attributes.withContext("keep", () => controller.setKept(targets)),
      jumps: (jumps = "") => {
        attributes.withContext("jumps", () => parseJumps(jumps));
        const target = controller.solution?.target;
        this.#attempts.startFrom(
          target === undefined
            ? undefined
            : { target, jumps: jumps.toUpperCase(), isVisit: isVisit && work !== OWN_ATTEMPTS },
          kind === "script",
        );
        controller.reloadAttempt();
      },
      cases: (url) => this.#cases.restore(url, kind === "script"),
      step: (step) => controller.goTo(step, isSmooth && !attributes.has("autoplay")),
      camera: (view) => {
        this.refresh();
        controller.setView(view);
        this.#mustReapplyView = Boolean(view) && controller.isTracking;
      },
      autoplay: (isOn) => {
        if (isOn && prefersMotion() && controller.playback.length > 0) this.autoplay(controller.playback);
        else if (controller.playback.direction) controller.playback.pause();
      },
    };
    this.notices.clear();
    this.#resizeCamera();
    const start = isSmooth ? controller.camera.pose() : undefined;
    this.applyEach(handlers, (name) => changed.has(name) && !(isSmooth && isTimeline(name)));
    if (!start) return;
    // A new path is jumped from its start.
    if (changed.has("target") && controller.mode !== "try") controller.playback.seek(0);
    this.applyEach(handlers, (name) => isTimeline(name) && (changed.has(name) || changed.has("target")));
    // A camera that tracks the jumps moves with them.
    if (controller.isTracking) start.free();
    else controller.camera.easeFrom(start);
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture {
    const { scene, camera, map } = this.controller;
    const options = {
      ...this.controller.drawOptions,
      highlighted: this.highlights.numbers("jump").filter((jump) => jump > 0 && jump <= this.timeline.length),
    };
    this.#resizeCamera();
    this.#input.markCell(this.highlights.place);
    if (this.#mustReapplyView) {
      this.#mustReapplyView = false;
      scene.draw(renderer, canvas, camera, options);
      applyView(camera, this.attributes.get("camera"));
    }
    const picture = scene.draw(renderer, canvas, camera, options);
    // The legend of jump counts follows the camera.
    if (map === "jumps") this.renderControls();
    return picture;
  }

  protected template(): TemplateResult {
    const { controller, presentation } = this;
    const { mode, isDrawn } = controller;
    if (presentation.only === "bits") return solo(this, bitsAlone(controller, this.highlights, this.shows("legend")));
    const visit = (): void => {
      controller.visitTarget();
      this.changed();
    };
    const options = optionsSheet(controller, presentation, visit);
    const isNoteInBar = mode === "path" && isDrawn && this.shows("timeline");
    // The camera must not make way for the cursor's note, or the plane would move under the mouse.
    const isOverlay = !isNoteInBar && !this.#input.cursor;
    const note = html`<p class="note" role="status" ?data-overlay=${isOverlay}>${this.#note(isNoteInBar)}</p>`;
    return player(this, {
      toolbar: this.#toolbar(),
      isToolbarLong: (controller.solution?.target.length ?? 0) > SHORT_TARGET,
      panelButton:
        options && toolButton("settings", "Options", () => this.#toggleOptions(), { isExpanded: this.#areOptionsOpen }),
      scene: html`${this.stage.canvas}
      ${mode === "halving" ? nothing : legend(controller, presentation.placeOf("legend") === "figure")}
      ${this.#input.orbit.buttons(presentation.placeOf("camera") === "figure" ? cameraButtons(controller, visit) : undefined)}
      ${isNoteInBar ? nothing : note}`,
      panel: this.#areOptionsOpen ? options : undefined,
      bottomBar: html`<div class="bar bottom in-${mode}" part="timeline">
        ${this.#modePanel(isNoteInBar ? note : undefined)}
      </div>`,
    });
  }

  /** The style sheet shows the modes as tabs, or in a narrow figure as a menu. */
  #toolbar(): TemplateResult {
    const { controller } = this;
    const target = controller.solution?.target ?? "";
    const setMode = (mode: Mode): void => this.#setMode(mode);
    const submit = (text: string, field: HTMLInputElement): void => {
      if (text.trim()) this.#pick(text);
      // If the text was refused, the field goes back to the target whose answer is on show.
      field.value = controller.solution?.target ?? "";
    };
    return html`${tabs(MODES, controller.mode, setMode)} ${dropdown("Mode", MODES, controller.mode, setMode)}
      <div class="target">${textField("Target", target, submit, "x, y")}</div>`;
  }

  #note(isInBar: boolean): TemplateResult | string | typeof nothing {
    const [{ solution, attempt, isDrawn }, { cursor }] = [this.controller, this.#input];
    // The bar has the target's own verdict already.
    if (cursor && !(isInBar && cursor.target === solution?.target))
      return html`<b>(${cursor.target})</b> ${cursor.verdict}`;
    if (attempt && this.#attempts.hasSaveFailed) return "These jumps cannot be saved, so a reload will lose them.";
    return solution && !isDrawn ? "This target is too far to draw, but the answer is exact." : nothing;
  }

  #modePanel(note: TemplateResult | undefined): TemplateResult {
    const { controller } = this;
    if (controller.mode === "cases") return this.#cases.template(controller.solution?.target);
    if (controller.mode === "try") return attemptPanel(controller);
    if (controller.mode !== "path") return lessonPanel(controller, this.highlights);
    return pathPanel(
      controller,
      note,
      this.presentation.placeOf("timeline") === "figure" ? keepButtons(controller, true) : undefined,
    );
  }

  #toggleOptions(): void {
    this.#areOptionsOpen = !this.#areOptionsOpen;
    this.refresh();
  }

  #setMode(mode: Mode): void {
    if (mode === this.controller.mode) return;
    this.#input.setCursor(undefined);
    this.controller.setMode(mode, () => {
      this.renderControls();
      this.#resizeCamera();
    });
  }

  /** Runs as a task, so that `ready` waits for the hops. */
  #pick(target: string): void {
    void this.runTask(async () => {
      this.notices.clear();
      this.#resizeCamera();
      this.controller.setTarget(target, "animated");
      await this.stage.idle();
    });
  }

  #resizeCamera(): void {
    this.controller.layOut(this.stage.size, insetsOf(this.stage.canvas));
  }
}
