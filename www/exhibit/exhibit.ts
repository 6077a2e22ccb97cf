import { render, type TemplateResult } from "lit-html";
import controls from "../../assets/styles/controls.css";
import layout from "../../assets/styles/exhibit.css";
import type { Subject } from "../share/subject";
import { Stage, type Painter } from "../stage/stage";
import { attributeOf, type State } from "../state/attributes";
import { heldAttributes, plainAttributes } from "../state/snapshot";
import { describe, describeCrash, isCrash, isMishap } from "../support/errors";
import { adoptStyles } from "../support/styles";
import { button } from "../ui/controls";
import { filmOf, type Film } from "../ui/film";
import type { Playback } from "../ui/playback";
import type { Canvas, Picture, Renderer } from "../wasm/bindings";
import type { PageModule } from "../wasm/page-module";
import { corner } from "./corner";
import { catchCrashes } from "./crashes";
import { Notices } from "./notices";
import { hiddenControls, presentationFaults, type Control } from "./presentation";

/** What an element keeps of an exhibit that it frees. */
export interface Keepsake {
  /** Its files can be downloaded for as long as this is kept. */
  state: State;
  attributes: Record<string, string>;
  /** The attributes to start again from; absent if the last ones had not yet taken effect. */
  restoring: Record<string, string> | undefined;
  step: number;
  steps: number;
}

/** What the three exhibits share: a stage, controls that follow their state, messages, and work in progress. */
export abstract class Exhibit implements Subject {
  readonly host: HTMLElement;
  readonly card: HTMLElement;
  isDisposed = false;
  onCrash: ((message: string) => void) | undefined;
  protected readonly stage: Stage;
  protected readonly notices: Notices = new Notices(this, () => this.renderControls());
  readonly #module: PageModule;
  readonly #pending = new Set<Promise<void>>();
  #hidden: Control[] = [];
  #applying = 0;
  #applied: ReadonlySet<string> = new Set();
  #isFilming = false;
  #isSnapshotDue = false;
  /** The state to restart from, since a crash can leave WebAssembly objects unreadable. */
  #lastState: State | undefined;

  constructor(host: HTMLElement, card: HTMLElement, styles: string[], stageLabel: string, module: PageModule) {
    this.host = host;
    this.card = card;
    this.#module = module;
    this.stage = this.createStage(stageLabel, (renderer, canvas) => this.paint(renderer, canvas));
    adoptStyles(card.getRootNode() as ShadowRoot, controls, layout, ...styles);
    catchCrashes(card, (error) => this.#crash(error));
    card.addEventListener("camerachange", () => this.#scheduleSnapshot());
    // After a choice made with the mouse, the next arrow key is meant for the picture and not for the menu.
    let usesMouse = false;
    card.addEventListener("pointerdown", (event) => (usesMouse = event.pointerType === "mouse"));
    card.addEventListener("keydown", () => (usesMouse = false));
    card.addEventListener("change", ({ target }) => {
      if (usesMouse && target instanceof HTMLSelectElement) this.focus();
    });
  }

  /** The first call names every attribute, set or not. */
  abstract applyAttributes(changed: ReadonlySet<string>): void | Promise<void>;
  protected abstract template(): TemplateResult;
  protected abstract paint(renderer: Renderer, canvas: Canvas): Picture | undefined;

  /** For Share, for links, and for bringing the figure back after it was removed. Defaults are left out. */
  abstract state(): State;

  /** What the picture shows, in a sentence or two, for those who cannot see it. */
  abstract description(): string;

  /** What `step`, `seek` and an exported animation run through. */
  abstract get timeline(): Playback | undefined;

  /** Whether `state` holds all that the reader would miss. If not, a removed figure is left to the collector. */
  abstract get isRestorable(): boolean;

  /** Whether `film` has anything to show. */
  get isFilmable(): boolean {
    return (this.timeline?.length ?? 0) > 0;
  }

  /** Those that are on show. */
  get shownStages(): Stage[] {
    return this.stages.filter(({ size }) => size[0] > 0);
  }

  get firstDrawn(): Promise<void> {
    return Promise.race([this.stage.firstPicture, this.settled()]);
  }

  protected get stages(): Stage[] {
    return [this.stage];
  }

  /** Watches the page until `signal` is aborted. */
  connect(signal: AbortSignal): void {
    addEventListener("fullscreenchange", () => this.renderControls(), { signal });
    for (const stage of this.stages) stage.connect(signal);
    this.refresh();
  }

  /** Frees what is held in WebAssembly and stops all work. Nothing is called afterwards. */
  dispose(): void {
    this.isDisposed = true;
    // Taking the card off the page sends these, and their handlers would reach for what has been freed.
    for (const type of ["blur", "change", "pointerleave", "pointercancel"])
      this.card.addEventListener(type, (event) => event.stopPropagation(), { capture: true });
    for (const stage of this.stages) stage.dispose();
  }

  /** Takes the attributes that have changed, of either kind. */
  update(changed: ReadonlySet<string>): void {
    this.#present();
    if (changed.size === 0) return;
    this.#applying++;
    this.#applied = changed;
    this.#lastState = undefined;
    void this.attempt(() => this.applyAttributes(changed)).then(() => {
      this.#applying--;
      this.#scheduleSnapshot();
    });
  }

  attributes(): Record<string, string> {
    return plainAttributes(this.state());
  }

  keepsake({ hasCrashed = false } = {}): Keepsake {
    const state = hasCrashed ? this.#lastState : this.state();
    const { step = 0, length: steps = 0 } = this.timeline ?? {};
    const restoring = state && this.#applying === 0 ? heldAttributes(state) : undefined;
    return { state: state ?? {}, attributes: plainAttributes(state ?? {}), restoring, step, steps };
  }

  print(): void {
    for (const stage of this.stages) stage.print();
  }

  focus(): void {
    const { canvas } = this.stage;
    (canvas.isConnected ? canvas : this.card.querySelector("button"))?.focus({ preventScroll: true });
  }

  /** Hands the picture over to `shoot`. The page hears nothing of what it does with it. */
  async filming<Result>(shoot: (film: Film) => Promise<Result>): Promise<Result> {
    const { stages } = this;
    let film: Film | undefined;
    this.#isFilming = true;
    for (const stage of stages) stage.isHeld = true;
    try {
      return await shoot((film = this.film()));
    } finally {
      if (!this.isDisposed) film?.end();
      this.#isFilming = false;
      for (const stage of stages) stage.isHeld = false;
      this.refresh();
    }
  }

  /** Starts `work` at once. `settled` waits for it, and whatever it throws is shown to the reader. */
  attempt(work: () => unknown): Promise<void> {
    // A script can make several calls before any microtask runs.
    if (this.#isSnapshotDue) this.#takeSnapshot();
    const attempt = (async () => {
      try {
        await work();
      } catch (error) {
        const isSuperseded = error instanceof DOMException && error.name === "AbortError";
        if (isCrash(error)) this.#crash(error);
        else if (!isSuperseded) this.report(describe(error), isMishap(error) ? this.#retryButton() : undefined);
      }
    })().finally(() => this.#pending.delete(attempt));
    this.#pending.add(attempt);
    return attempt;
  }

  async settled(): Promise<void> {
    do {
      await Promise.all(this.#pending);
      await Promise.all(this.stages.map((stage) => stage.drawn()));
    } while (this.#pending.size > 0);
  }

  report(message: string, remedy?: TemplateResult): void {
    if (!this.isDisposed) this.notices.report(message, remedy);
  }

  protected film(): Film {
    if (!this.timeline) throw new Error("there is nothing to animate");
    return filmOf(this.timeline);
  }

  protected createStage(label: string, paint: Painter): Stage {
    return new Stage(this.#module, label, paint, (error) => {
      if (isCrash(error)) this.#crash(error);
      if (!this.isDisposed) this.notices.setPictureFault(error === undefined ? undefined : describe(error));
    });
  }

  /** Runs each attribute's applier apart, so that a wrong one does not keep the others from taking effect. */
  protected applyEach(appliers: Record<string, () => unknown>, isWanted: (name: string) => boolean): void {
    for (const [name, apply] of Object.entries(appliers)) if (isWanted(name)) void this.attempt(apply);
  }

  protected shows(control: Control): boolean {
    return !this.#hidden.includes(control);
  }

  /** Share and full screen, for the template to put in a corner of its scene. */
  protected cornerButtons(): TemplateResult {
    return corner(this, (work) => this.attempt(work));
  }

  protected renderControls(): void {
    if (!this.isDisposed && !this.#isFilming) render(this.template(), this.card);
  }

  protected refresh(): void {
    if (this.isDisposed) return;
    this.renderControls();
    this.stage.canvas.ariaDescription = this.description();
    for (const stage of this.stages) stage.invalidate();
  }

  /** Refreshes, and tells the page. */
  protected changed(): void {
    if (this.isDisposed || this.#isFilming) return;
    this.refresh();
    this.#scheduleSnapshot();
    this.host.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** A microtask runs after the handler has finished its changes, and before any other input can arrive. */
  #scheduleSnapshot(): void {
    if (this.#isSnapshotDue) return;
    this.#isSnapshotDue = true;
    queueMicrotask(() => {
      this.#isSnapshotDue = false;
      this.#takeSnapshot();
    });
  }

  #takeSnapshot(): void {
    if (this.isDisposed || this.#applying > 0 || this.#isFilming) return;
    try {
      this.#lastState = this.state();
    } catch {
      // The handler crashed after its change, and the crash is about to be reported. The last snapshot stands.
    }
  }

  #present(): void {
    const faults = presentationFaults(this.host);
    if (!faults.startsWith("controls")) this.#hidden = hiddenControls(attributeOf(this.host, "controls"));
    this.card.dataset.hidden = this.#hidden.join(" ");
    const alt = attributeOf(this.host, "alt") ?? null;
    Object.assign(this.card, { role: alt && "figure", ariaLabel: alt });
    this.notices.setPresentationFault(faults);
  }

  /** What the reader began, they can begin again. What attributes began needs this. */
  #retryButton(): TemplateResult | undefined {
    const changed = this.#applied;
    const retry = (): void => {
      this.notices.clear();
      this.update(changed);
      this.focus();
    };
    return this.#applying > 0 ? button("Try again", retry) : undefined;
  }

  #crash(error: unknown): void {
    const message = describeCrash(error, this.#module.recover());
    if (!this.isDisposed) this.onCrash?.(message);
  }
}
