import init, { PilotScene, Renderer, takePanic, type Canvas, type Picture } from "#pilot";
import binary from "#pilot.wasm";
import { html, nothing, type TemplateResult } from "lit-html";
import panelStyles from "../../../assets/styles/nanobots-panel.css";
import styles from "../../../assets/styles/nanobots-try.css";
import type { NanobotsAttributes } from "../../attributes/nanobots";
import { sourceOf } from "../../attributes/overrides";
import type { StateValues } from "../../attributes/table";
import { player } from "../../exhibit/player";
import type { ViewValues } from "../../exhibit/view-keeper";
import type { Stage } from "../../stage/stage";
import type { Collection } from "../../state/collection";
import { WorkStore } from "../../state/work-store";
import { prefersMotion } from "../../support/motion";
import { adoptStyles } from "../../support/styles";
import type { Bot } from "../../types";
import { dropdown, iconButton, toolButton } from "../../ui/controls";
import { formatCount, formatInteger } from "../../ui/format";
import { listenForKeys } from "../../ui/keys";
import type { OrbitControls } from "../../ui/orbit";
import type { Playback } from "../../ui/playback";
import { PageModule } from "../../wasm/page-module";
import { attributesOf } from "../attributes";
import { fetchFile, openTrace } from "../files/open";
import { Framing } from "../framing";
import type { Figure, Mode } from "../mode";
import type { ReplayMode } from "../replay/mode";
import { Attempt, type Start } from "./attempt";
import { detailsPanel } from "./details";
import { tryKeys } from "./keys";
import { Pilot } from "./pilot";
import { levelPuzzles, parOf, puzzleOfRun, type Puzzle } from "./puzzle";
import { openRace } from "./race";
import { attemptId, savedAttempts, type SavedAttempt } from "./saved-attempts";
import { tryBar, tryOverlay } from "./view";

export const pilotModule = new PageModule(binary, { init, Renderer, takePanic });

const LABEL =
  "Your bots. The arrow keys move the cursor, Page Up and Page Down lift it, Enter uses the tool there, and H gives a hint.";
/** The menu's value for the model of the replay. */
const RUN = "run";

/** Lets the reader command the bots. `pilotModule` must have loaded. */
export class TryMode implements Mode {
  readonly stage: Stage;
  readonly framing: Framing;
  readonly #figure: Figure;
  readonly #replay: ReplayMode;
  readonly #orbit: OrbitControls;
  readonly #saved: Collection<SavedAttempt>;
  #pilot: Pilot | undefined;
  #par: number | undefined;
  /** Aborts what is being fetched or planned for an earlier puzzle. */
  #opening = new AbortController();
  #isPanelOpen = false;

  constructor(figure: Figure, replay: ReplayMode) {
    this.#figure = figure;
    this.#replay = replay;
    this.#saved = savedAttempts(WorkStore.of(figure.host));
    adoptStyles(figure.card.getRootNode() as ShadowRoot, panelStyles, styles);
    this.stage = figure.createStage(pilotModule, LABEL, (renderer, canvas) => this.#paint(renderer, canvas));
    this.stage.onFrame = (now) => {
      const playbacks = this.#pilot ? [this.#pilot.animation, this.#pilot.timeline] : [];
      for (const playback of playbacks) playback.tick(now);
      return playbacks.some(({ isMoving }) => isMoving);
    };
    const camera = PilotScene.camera();
    this.framing = new Framing(attributesOf(figure.host), camera, [this.stage], (isAnimated) =>
      this.#pilot?.attempt.scene.fit(camera, isAnimated),
    );
    this.#orbit = this.framing.orbitControls(this.stage, {
      onHover: (point) => this.#pilot?.hover(point),
      onClick: (point) => this.#pilot?.click(point),
    });
    listenForKeys(
      figure.card,
      tryKeys(() => this.#pilot),
      () => figure.mode === this,
    );
  }

  get timeline(): Playback | undefined {
    return this.#pilot?.timeline;
  }

  /** For the element's properties. */
  get status(): { energy: bigint; bots: Bot[] } | undefined {
    const status = this.#pilot?.attempt.status;
    return status && { energy: status.energy, bots: status.bots.map((bot) => ({ ...bot, command: "" })) };
  }

  /** Opens what `level`, or else the run, and `attempt` ask for. */
  async openAttributes(usesRun: boolean): Promise<void> {
    const { host, runs } = this.#figure;
    const [attributes, { kind, isVisit }, signal] = [attributesOf(host), sourceOf(host), this.#restart()];
    const [level, url] = [attributes.get("level"), attributes.get("attempt")];
    const puzzle =
      level === undefined && usesRun ? runs.run && puzzleOfRun(runs.run) : levelPuzzles()[(level ?? 1) - 1];
    const trace = url ? await openTrace(await fetchFile(url, signal), signal) : undefined;
    signal.throwIfAborted();
    if (puzzle) this.#open(puzzle, trace || isVisit ? { trace, isExact: kind === "script" } : undefined, "attribute");
    if (attributes.has("autoplay") && prefersMotion() && this.timeline?.length) this.#figure.autoplay(this.timeline);
  }

  /** Opens the reader's own attempt at the run's model, or at the level that they have come to. */
  openChosen(usesRun: boolean): void {
    const { run } = this.#figure.runs;
    const levels = levelPuzzles();
    const shown = this.#pilot?.attempt.puzzle;
    const level = shown?.level ? shown : (levels.find((puzzle) => !this.#isSolved(puzzle)) ?? levels[0]);
    this.#choose(usesRun && run ? puzzleOfRun(run) : level);
  }

  /** Takes up what another tab has saved. */
  sync(): void {
    this.#pilot?.sync();
  }

  description(): string {
    const attempt = this.#pilot?.attempt;
    if (!attempt) return "";
    const { steps, energy, bots, toFill, toVoid, isFinished } = attempt.status;
    const places = bots.map(({ id, x, y, z }) => `Bot ${id} is at (${x}, ${y}, ${z}). `).join("");
    const left = isFinished
      ? "It is finished"
      : `${formatCount(toFill, "voxel")} to fill and ${formatInteger(toVoid)} to void`;
    return `${attempt.puzzle.name}. ${places}${left}, after ${formatCount(steps, "step")} and ${formatInteger(energy)} energy.`;
  }

  stateValues(): StateValues<NanobotsAttributes> | undefined {
    const attempt = this.#pilot?.attempt;
    if (!attempt) return undefined;
    const bytes = attempt.scene.trace() as Uint8Array<ArrayBuffer>;
    const { model, source, resolution, up, fill, floating, rules, planner, crew } = this.#replay.stateValues() ?? {};
    return {
      ...(!attempt.puzzle.level && { model, source, resolution, up, fill, floating, rules, planner, crew }),
      ...this.#attributes(),
      attempt: bytes.length > 0 ? { name: "attempt.nbt", bytes } : undefined,
    };
  }

  /** Once the reader has tried anything here, a plain page opens with what they were trying last. */
  viewValues(): ViewValues<NanobotsAttributes> {
    const attributes = { ...this.#attributes(), attempt: this.#pilot?.attempt.start?.trace?.file };
    return { attributes, workStatus: WorkStore.of(this.#figure.host).ids("attempt").length > 0 ? "own" : "none" };
  }

  template(): TemplateResult {
    const [figure, pilot] = [this.#figure, this.#pilot];
    if (!pilot) return html``;
    const { level } = pilot.attempt.puzzle;
    const next = level && levelPuzzles()[level.number];
    const togglePanel = (): void => {
      this.#isPanelOpen = !this.#isPanelOpen;
      figure.renderControls();
    };
    return player(figure, {
      toolbar: html`${iconButton("left", "Back to the replay", () => figure.showReplay())}
      ${this.#menu(pilot.attempt.puzzle)} ${level ? html`<p class="lesson">${level.lesson}</p>` : nothing}`,
      isToolbarLong: true,
      panelButton: toolButton("panel", "Details", togglePanel, { isExpanded: this.#isPanelOpen }),
      scene: html`<div class="try">${this.stage.canvas} ${this.#orbit.buttons()} ${tryOverlay(pilot, this.#par)}</div>`,
      panel: this.#isPanelOpen ? detailsPanel(pilot, (work) => figure.runTask(work)) : undefined,
      bottomBar: tryBar(pilot, this.#par, {
        race: () => void figure.runTask(() => this.#race(pilot.attempt)),
        nextLevel: next && (() => this.#choose(next)),
      }),
    });
  }

  deactivate(): void {
    this.#pilot?.animation.reset(0);
  }

  dispose(): void {
    this.#opening.abort();
    this.#pilot?.attempt.scene.free();
    this.framing.camera.free();
  }

  #attributes(): StateValues<NanobotsAttributes> {
    return { mode: "try", level: this.#pilot?.attempt.puzzle.level?.number, camera: this.framing.view };
  }

  #menu(shown: Puzzle): TemplateResult {
    const [levels, { run }] = [levelPuzzles(), this.#figure.runs];
    const title = (puzzle: Puzzle, index: number): [string, string] => [
      String(index),
      `${index + 1}. ${puzzle.name}${this.#isSolved(puzzle) ? " ✓" : ""}`,
    ];
    const model = (shown.level ? run && puzzleOfRun(run) : shown)?.name;
    const isLevel = levels.some(({ name }) => name === model);
    const choose = (value: string): void =>
      this.#choose(value === RUN ? run && puzzleOfRun(run) : levels[Number(value)]);
    return dropdown("Level", new Map(levels.map(title)), shown.level ? String(shown.level.number - 1) : RUN, choose, {
      "The model of the replay": new Map(model && !(isLevel && shown.level) ? [[RUN, model]] : []),
    });
  }

  #isSolved(puzzle: Puzzle): boolean {
    return this.#saved.get(attemptId(puzzle))?.best !== undefined;
  }

  #restart(): AbortSignal {
    this.#opening.abort();
    return (this.#opening = new AbortController()).signal;
  }

  #choose(puzzle: Puzzle | undefined): void {
    if (!puzzle) return;
    this.#figure.endVisit();
    this.#restart();
    void this.#figure.runTask(() => this.#open(puzzle, undefined, "fitted"));
  }

  #open(puzzle: Puzzle, start: Start | undefined, view: "attribute" | "fitted"): void {
    const [figure, { signal }] = [this.#figure, this.#opening];
    const attempt = new Attempt(puzzle, start, this.#saved);
    this.#pilot?.attempt.scene.free();
    this.#pilot = new Pilot(attempt, this.framing.camera, figure.tempo, (isWork) =>
      isWork ? figure.changed() : figure.refresh(),
    );
    this.#par = undefined;
    figure.showMode(this);
    this.framing.reset(view);
    figure.notices.clear();
    figure.changed();
    void figure.runTask(async () => {
      const par = await parOf(puzzle, signal);
      signal.throwIfAborted();
      this.#par = par;
      figure.renderControls();
    });
  }

  async #race(attempt: Attempt): Promise<void> {
    const [figure, { puzzle, start }] = [this.#figure, attempt];
    await openRace(figure, attempt);
    if (figure.isDisposed || figure.mode !== this.#replay) return;
    this.#replay.autoplay(true);
    const back = (): void => {
      figure.notices.offer();
      this.#restart();
      this.#open(puzzle, start && { ...start, isExact: false }, "fitted");
    };
    figure.notices.offer("Your trace races the planner’s.", back, "Back to my attempt");
  }

  #paint(renderer: Renderer, canvas: Canvas): Picture | undefined {
    const [pilot, { camera }] = [this.#pilot, this.framing];
    if (!pilot) return undefined;
    camera.resize(...canvas.size);
    this.framing.update(canvas.size);
    const { animation, timeline } = pilot;
    const [position, pace] = animation.isMoving
      ? [animation.position, animation.speed]
      : [timeline.position, undefined];
    return pilot.attempt.scene.draw(renderer, canvas, camera, position, pace);
  }
}
