import { ExpogoScene, type Canvas, type Picture, type Renderer } from "#expogo";
import { html, nothing, type TemplateResult } from "lit-html";
import styles from "../../assets/styles/expogo.css";
import { EXPOGO_ATTRIBUTES, type ExpogoAttributes } from "../attributes/expogo";
import { AttributeReader } from "../attributes/reader";
import type { Handlers, Name, Parsed, StateValues } from "../attributes/table";
import { applyView } from "../exhibit/camera";
import { Exhibit } from "../exhibit/exhibit";
import { placementOf } from "../stage/placement";
import { prefersMotion } from "../support/motion";
import { dropdown, iconButton, tabs, textField } from "../ui/controls";
import { acceptDrops } from "../ui/file-drop";
import { listenForKeys } from "../ui/keys";
import type { ScreenPoint } from "../ui/orbit";
import type { Playback } from "../ui/playback";
import { swatch } from "../ui/swatch";
import { CaseList } from "./cases";
import { Explorer, type Mode } from "./explorer";
import { module } from "./module";
import { attemptPanel, lessonPanel, pathPanel } from "./panels";
import { Pointing } from "./pointing";

type MapName = Parsed<ExpogoAttributes["map"]>;

const MODES: Record<Mode, string> = {
  path: "Path",
  halving: "Halving",
  bits: "Bits",
  try: "Try it",
  cases: "Code Jam",
};
const MAPS: Record<MapName, string> = {
  none: "No map",
  jumps: "Jump count",
  first: "First jump",
  last: "Last jump",
};

export async function create(host: HTMLElement, card: HTMLElement): Promise<ExpogoExhibit> {
  await module.load();
  return new ExpogoExhibit(host, card);
}

export class ExpogoExhibit extends Exhibit<ExpogoAttributes> {
  readonly explorer = new Explorer(
    () => this.changed(),
    (isNews) => {
      if (!this.explorer.isPlain) this.#pointing.pointAt(undefined);
      if (isNews) this.changed();
      else this.refresh();
    },
  );
  readonly #pointing: Pointing = new Pointing(
    this.stage.canvas,
    this.explorer,
    (cell) => this.#pick(cell),
    () => this.refresh(),
  );
  readonly #cases = new CaseList({
    runTask: (work) => void this.runTask(work),
    pick: (target) => this.#pick(target),
    refresh: () => {
      this.notices.clear();
      this.renderControls();
    },
  });

  /** An escort moves the camera as it draws its first picture, and the attribute is about where it ends up. */
  #mustAimAgain = false;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, {
      attributes: new AttributeReader(host, EXPOGO_ATTRIBUTES, {}),
      styles: [styles],
      stageLabel: "Expogo plane. The arrow keys move the cursor, and Enter jumps to it.",
      module,
    });
    const { playback } = this.explorer;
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
    return this.explorer.playback;
  }

  override get isRestorable(): boolean {
    return this.#cases.isEmpty;
  }

  override description(): string {
    const { solution, progress } = this.explorer;
    if (!solution) return "An empty plane, with no target yet.";
    const jumps = solution.jumps ? `The jumps are ${solution.path}. ` : "";
    const standing = progress && `${progress.letters ? `Jumped ${progress.letters}. ` : ""}${progress.message}`;
    return `Target (${solution.target}). ${standing ?? jumps + solution.verdict}`;
  }

  override dispose(): void {
    super.dispose();
    this.#cases.stop();
    this.explorer.scene.free();
    this.explorer.camera.free();
  }

  project(x: number, y: number): ScreenPoint {
    const { left, top, scale } = placementOf(this.stage.canvas);
    this.#measure();
    const [across = NaN, down = NaN] = ExpogoScene.project(this.explorer.camera, x, y) ?? [];
    return { x: left + across * scale, y: top + down * scale };
  }

  protected stateValues(): StateValues<ExpogoAttributes> {
    return this.explorer.state;
  }

  protected applyAttributes(changed: ReadonlySet<Name<ExpogoAttributes>>): void {
    const { explorer, attributes } = this;
    const handlers: Handlers<ExpogoAttributes> = {
      mode: (mode) => this.#setMode(mode),
      map: (map) => this.#setMap(map),
      follow: (isFollowing) => {
        if (explorer.isFollowing === isFollowing) return;
        explorer.toggleFollowing();
        explorer.playback.pause();
      },
      target: (target) =>
        target ? attributes.withContext("target", () => explorer.aimAt(target, "instant")) : explorer.clear(),
      keep: (targets = []) => attributes.withContext("keep", () => explorer.setKept(targets)),
      jumps: (letters = "") => attributes.withContext("jumps", () => explorer.setJumps(letters)),
      step: (step) => explorer.goTo(step),
      camera: (view) => {
        explorer.reframe();
        this.refresh();
        if (!view) return;
        applyView(explorer.camera, view);
        explorer.steer();
        this.#mustAimAgain = explorer.isEscorted;
      },
      autoplay: (isOn) => {
        if (isOn && prefersMotion() && explorer.playback.length > 0) explorer.playback.play();
        else if (explorer.playback.direction) explorer.playback.pause();
      },
    };
    this.notices.clear();
    this.#measure();
    this.applyEach(handlers, (name) => changed.has(name));
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture {
    const { scene, camera, playback, mode, pattern } = this.explorer;
    const wasMoving = playback.isMoving;
    playback.tick(canvas.now);
    camera.resize(...canvas.size);
    if (this.#mustAimAgain) {
      this.#mustAimAgain = false;
      scene.draw(renderer, canvas, camera, this.explorer.look);
      applyView(camera, this.attributes.get("camera"));
    }
    const picture = scene.draw(renderer, canvas, camera, this.explorer.look);
    // The letters and bits keep time with the hop, and the legend of jumps with the camera.
    if ((wasMoving && mode !== "cases") || pattern === "jumps") this.renderControls();
    return { ...picture, moving: picture.moving || playback.isMoving };
  }

  protected template(): TemplateResult {
    const { explorer } = this;
    const { mode, solution } = explorer;
    const { cursor, orbit } = this.#pointing;
    const submit = (text: string): void => {
      if (text.trim()) this.#pick(text);
    };
    const tooFar = solution && !explorer.isDrawn ? "This target is too far to draw, but the answer is exact." : nothing;
    return html`
      <div class="header" part="toolbar">
        ${tabs(MODES, mode, (mode) => this.#setMode(mode))}
        ${textField("Target", solution?.target ?? "", submit, "x, y")}
      </div>
      ${this.notices.banner()}
      <div class="scene">
        ${this.stage.canvas} ${mode === "halving" ? nothing : this.#legend()} ${orbit.buttons(this.#cameraButtons())}
        <p class="note" role="status">${cursor ? html`<b>(${cursor.target})</b> ${cursor.verdict}` : tooFar}</p>
        ${this.cornerButtons()} ${this.notices.fallback()}
      </div>
      <div class="bar bottom in-${mode}" part="timeline">${this.#panel()}</div>
    `;
  }

  #panel(): TemplateResult {
    const { explorer } = this;
    if (explorer.mode === "cases") return this.#cases.template(explorer.solution?.target);
    return { path: pathPanel, halving: lessonPanel, bits: lessonPanel, try: attemptPanel }[explorer.mode](explorer);
  }

  #cameraButtons(): TemplateResult | undefined {
    const { explorer } = this;
    const { solution, isDrawn, isFollowing, mode } = explorer;
    if (!solution || !isDrawn || (mode !== "path" && mode !== "cases")) return undefined;
    const visit = (): void => {
      explorer.visitTarget();
      this.changed();
    };
    return html`${iconButton("follow", "Follow hop by hop", () => explorer.toggleFollowing(), { isPressed: isFollowing })}
    ${iconButton("target", "Zoom to the target", visit)}`;
  }

  #legend(): TemplateResult {
    const { pattern, camera } = this.explorer;
    const entries = pattern ? ExpogoScene.legend(camera, pattern) : [];
    return html`<div class="legend" part="legend">
      ${pattern ? html`<p class="swatches">${entries.map(({ name, colour }) => swatch(colour, name))}</p>` : nothing}
      ${dropdown("Map", MAPS, pattern ?? "none", (map) => this.#setMap(map))}
    </div>`;
  }

  #setMap(map: MapName): void {
    this.explorer.setPattern(map === "none" ? undefined : map);
  }

  #setMode(mode: Mode): void {
    if (mode === this.explorer.mode) return;
    this.#pointing.pointAt(undefined);
    this.explorer.setMode(mode, () => {
      this.renderControls();
      this.#measure();
    });
  }

  /** `ready` waits for the hops. */
  #pick(target: string): void {
    void this.runTask(async () => {
      this.notices.clear();
      this.#measure();
      this.explorer.aimAt(target, "animated");
      await this.stage.idle();
    });
  }

  #measure(): void {
    const [width, height] = this.stage.size;
    // A hidden figure has no shape yet, and a square is a fair guess.
    if (width > 0 && height > 0) this.explorer.camera.resize(width, height);
  }
}
