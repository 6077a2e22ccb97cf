import type { Canvas, Picture, Renderer } from "#nanobots";
import type { TemplateResult } from "lit-html";
import panelStyles from "../../assets/styles/nanobots-panel.css";
import styles from "../../assets/styles/nanobots.css";
import type { NanobotsAttributes } from "../attributes/nanobots";
import type { Handlers, Name, StateValues } from "../attributes/table";
import { Exhibit } from "../exhibit/exhibit";
import type { AttachedFile } from "../files/attached-file";
import type { Stage } from "../stage/stage";
import { once } from "../support/once";
import { acceptDrops } from "../ui/file-drop";
import type { Playback } from "../ui/playback";
import { attributesOf, requestedRun } from "./attributes";
import type { CreateMode } from "./create/mode";
import { unfinishedDrawing } from "./create/saved-drawing";
import { modelFromText, type NamedModel } from "./files/model";
import type { LoadContext } from "./files/open";
import type { Figure, Mode } from "./mode";
import { replayModule } from "./modules";
import { REPLAY_LABEL, ReplayMode } from "./replay/mode";
import { viewHandlers } from "./replay/state";
import { RunStore, type LoadReason, type RunHost } from "./runs/store";

export async function create(host: HTMLElement, card: HTMLElement): Promise<NanobotsExhibit> {
  await replayModule.load();
  return new NanobotsExhibit(host, card);
}

/** Owns the runs and the modes, applies the attributes, and switches between the modes. */
export class NanobotsExhibit extends Exhibit<NanobotsAttributes> implements Figure, RunHost {
  readonly runs: RunStore = new RunStore(this);
  readonly replay: ReplayMode = new ReplayMode(this, this.stage);
  mode: Mode = this.replay;
  #createMode: CreateMode | undefined;
  #hasAttributes = false;

  readonly #loadCreateMode = once(async () => {
    const { CreateMode, editorModule } = await import("./create/mode");
    await editorModule.load();
    return this.isDisposed ? undefined : (this.#createMode = new CreateMode(this));
  });

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, {
      attributes: attributesOf(host),
      styles: [styles, panelStyles],
      stageLabel: REPLAY_LABEL,
      module: replayModule,
    });
    acceptDrops(card, (files) => this.runs.openFiles(files));
  }

  get timeline(): Playback | undefined {
    return this.mode.timeline;
  }

  get isRestorable(): boolean {
    return this.runs.problems.size === 0 && !this.#createMode;
  }

  description(): string {
    return this.mode.description();
  }

  showReplay(): void {
    this.#switchTo(this.replay);
  }

  showEditor(): Promise<void> {
    return this.#showCreateMode((mode) => mode.edit());
  }

  build(model: NamedModel, showsWormholes: boolean): void {
    if (showsWormholes) this.replay.viewer.overlays = ["wormholes"];
    this.runs.openCreated(model, showsWormholes ? { planner: "worms", crew: undefined } : {});
  }

  previewImport(file: AttachedFile, context: LoadContext): Promise<void> {
    return this.#showCreateMode((mode) => mode.previewImport(file, context));
  }

  async editIllFormed(model: NamedModel, reason: LoadReason): Promise<boolean> {
    await this.#showCreateMode((mode) => mode.edit(model));
    return reason === "attributes" && this.attributes.has("edit");
  }

  override dispose(): void {
    super.dispose();
    this.runs.dispose();
    for (const mode of [this.replay, this.#createMode]) mode?.dispose();
  }

  protected override get activeStage(): Stage {
    return this.mode.stage;
  }

  protected async applyAttributes(changed: ReadonlySet<Name<NanobotsAttributes>>): Promise<void> {
    const { attributes, runs, replay } = this;
    const isFirst = !this.#hasAttributes;
    this.#hasAttributes = true;
    const isReloading = attributes.reopening.some((name) => changed.has(name));
    if (isReloading) void this.runTask(() => runs.openRequested(requestedRun(attributes)));
    const handlers: Handlers<NanobotsAttributes> = {
      ...viewHandlers(replay.viewer),
      autoplay: () => replay.autoplay(),
      camera: (view) => this.mode.framing.aim(view),
      tour: (stop) =>
        replay.showTour(attributes.has("tour") ? stop : undefined, !attributes.given("model") || !isReloading),
      edit: (isAsked) => this.#applyEdit(isAsked, isFirst),
    };
    if (isReloading && attributes.has("seconds")) {
      await runs.afterLoading(() => undefined);
      await this.runTask(() => replay.improver.search(true, attributes.get("seconds")));
    }
    await runs.afterLoading(() =>
      this.applyEach(handlers, (name) => changed.has(name) || (isReloading && attributes.has(name))),
    );
  }

  protected stateValues(): StateValues<NanobotsAttributes> {
    return this.mode.stateValues() ?? this.replay.stateValues() ?? {};
  }

  protected template(): TemplateResult {
    return this.mode.template();
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture | undefined {
    return this.replay.paint(renderer, canvas, 0);
  }

  /** When the figure starts, a drawing that was open when the page was left reopens, with or without `edit`. */
  async #applyEdit(isAsked: boolean, isFirst: boolean): Promise<void> {
    const unfinished = isFirst ? unfinishedDrawing(this.host) : undefined;
    const isEditing = this.mode === this.#createMode && this.#createMode.editor !== undefined;
    if (!unfinished && isEditing && isAsked) return;
    const model = unfinished ? modelFromText(unfinished) : isAsked ? this.runs.run?.model : undefined;
    if (model) {
      await this.#showCreateMode((mode) => mode.edit(model, unfinished !== undefined));
      this.mode.framing.reset("attribute");
    } else if (!isFirst) {
      this.showReplay();
    }
  }

  /** Downloads the mode if necessary, and shows it once `prepare` has given it a model. */
  async #showCreateMode(prepare: (mode: CreateMode) => unknown): Promise<void> {
    const mode = await this.#loadCreateMode();
    if (!mode || this.isDisposed) return;
    await prepare(mode);
    this.#switchTo(mode);
  }

  #switchTo(mode: Mode): void {
    if (mode === this.mode) return;
    const hadFocus = this.card.matches(":focus-within");
    this.mode.deactivate();
    this.mode = mode;
    this.notices.clear();
    mode.framing.reset("fitted");
    this.changed();
    if (hadFocus) this.focus();
  }
}
