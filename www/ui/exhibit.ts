import type { Camera, Canvas, Picture, Renderer } from "../runtime/bindings";
import { html, nothing, render, type TemplateResult } from "lit-html";
import common from "../../assets/styles/exhibit.css";
import { module as nanobots } from "../nanobots/module";
import { attributeOf, type State } from "../runtime/attributes";
import { announceError, blaming, describe } from "../runtime/errors";
import type { PageModule } from "../runtime/page-module";
import { Stage, type Painter } from "../runtime/stage";
import { adoptStyles } from "../runtime/styles";
import { iconButton } from "./controls";
import type { Playback } from "./playback";

/** What the three exhibits share: a stage, controls that follow their state, messages, and work in progress. */
export abstract class Exhibit {
  protected readonly host: HTMLElement;
  protected readonly stage: Stage;
  readonly #module: PageModule;
  readonly #card: HTMLElement;
  readonly #pending = new Set<Promise<void>>();
  #problem: { message: string; remedy?: TemplateResult } | undefined;
  #pictureProblem: string | undefined;

  constructor(host: HTMLElement, card: HTMLElement, styles: string[], stageLabel: string, module = nanobots) {
    this.#module = module;
    this.host = host;
    this.#card = card;
    this.stage = this.createStage(stageLabel, (renderer, canvas) => this.paint(renderer, canvas));
    adoptStyles(card.getRootNode() as ShadowRoot, common, ...styles);
    // After a choice made with the mouse, the next arrow key is meant for the picture and not for the menu.
    let usesMouse = false;
    card.addEventListener("pointerdown", (event) => (usesMouse = event.pointerType === "mouse"));
    card.addEventListener("keydown", () => (usesMouse = false));
    card.addEventListener("change", ({ target }) => {
      if (usesMouse && target instanceof HTMLSelectElement) this.stage.canvas.focus({ preventScroll: true });
    });
  }

  /** The first call names every attribute, set or not. */
  abstract applyAttributes(changed: ReadonlySet<string>): void | Promise<void>;
  protected abstract template(): TemplateResult;
  protected abstract paint(renderer: Renderer, canvas: Canvas): Picture | undefined;

  /** For Share, for links, and for bringing the figure back after it was removed. Defaults are left out. */
  state(): State {
    return {};
  }

  /** What the picture shows, in a sentence or two, for those who cannot see it. */
  description(): string {
    return "";
  }

  /** What an exported animation runs through. */
  get timeline(): Playback | undefined {
    return undefined;
  }

  /** Whether `state` holds all that the reader would miss. If not, a removed figure is left to the collector. */
  get isRestorable(): boolean {
    return false;
  }

  /** Frees what is held in WebAssembly and stops all work. Nothing is called afterwards. */
  dispose(): void {
    this.disconnect();
  }

  protected get stages(): Stage[] {
    return [this.stage];
  }

  connect(): void {
    for (const stage of this.stages) stage.connect();
    this.refresh();
  }

  disconnect(): void {
    for (const stage of this.stages) stage.disconnect();
  }

  /** Starts `work` at once. `settled` waits for it, and whatever it throws is shown to the reader. */
  attempt(work: () => unknown): Promise<void> {
    const attempt = (async () => {
      try {
        await work();
      } catch (error) {
        const isSuperseded = error instanceof DOMException && error.name === "AbortError";
        if (!isSuperseded) this.report(describe(error));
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

  protected createStage(label: string, paint: Painter): Stage {
    return new Stage(this.#module, label, paint, (error) => {
      const message = describe(error);
      if (this.#pictureProblem === message) return;
      this.#pictureProblem = message;
      this.renderControls();
      announceError(this.host, message);
    });
  }

  /** The attribute's value, or `undefined` if it is absent. Throws unless it is one of `allowed`. */
  protected oneOf<Value extends string>(name: string, allowed: readonly Value[]): Value | undefined {
    const value = attributeOf(this.host, name)?.toLowerCase();
    const found = allowed.find((option) => option === value);
    if (value && !found) throw new Error(`${name}="${value}": use ${allowed.join(", ")}`);
    return found;
  }

  /** Points `camera` as the attribute says, and tells whether there is one. Fit it first: the text may leave parts out. */
  protected aim(camera: Camera): boolean {
    const view = attributeOf(this.host, "camera");
    if (view) blaming(`camera="${view}"`, () => camera.setView(view));
    return view !== undefined;
  }

  /** Share and full screen, for the template to put in a corner of its scene. */
  protected cornerButtons(): TemplateResult {
    return html`<div class="corner"></div>`;
  }

  protected report(message: string, remedy?: TemplateResult): void {
    this.#problem = { message, remedy };
    this.renderControls();
    announceError(this.host, message);
  }

  protected clearProblem(): void {
    this.#problem = undefined;
  }

  /** Messages for the template to lay over its stage. */
  protected messages(): TemplateResult {
    const dismiss = (): void => {
      this.clearProblem();
      this.renderControls();
      this.stage.canvas.focus();
    };
    return html`
      ${this.#pictureProblem ? html`<p class="notice" role="alert">${this.#pictureProblem}</p>` : nothing}
      ${
        this.#problem
          ? html`<div class="problem">
              <p role="alert">${this.#problem.message}</p>
              ${this.#problem.remedy} ${iconButton("close", "Dismiss", dismiss)}
            </div>`
          : nothing
      }
    `;
  }

  protected renderControls(): void {
    render(this.template(), this.#card);
  }

  protected refresh(): void {
    this.renderControls();
    for (const stage of this.stages) stage.invalidate();
  }

  /** Refreshes, and tells the page. */
  protected changed(): void {
    this.refresh();
    this.host.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
