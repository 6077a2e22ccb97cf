import { ExpogoScene, type Canvas, type Pattern, type Picture, type Renderer } from "#expogo";
import { html, nothing, type TemplateResult } from "lit-html";
import styles from "../../assets/styles/expogo.css";
import { aimCamera } from "../exhibit/camera";
import { Exhibit } from "../exhibit/exhibit";
import { placementOf } from "../stage/placement";
import { attributeOf, isSet, oneOf, wholeNumberOf, type State } from "../state/attributes";
import { blaming } from "../support/errors";
import { prefersMotion } from "../support/motion";
import { choice, iconButton, tabs, textField } from "../ui/controls";
import { acceptDrops } from "../ui/file-drop";
import { listenForKeys } from "../ui/keys";
import type { Spot } from "../ui/orbit";
import type { Playback } from "../ui/playback";
import { swatch } from "../ui/swatch";
import { CaseList } from "./cases";
import { Explorer, MODES, type Mode } from "./explorer";
import { module } from "./module";
import { attemptPanel, lessonPanel, pathPanel } from "./panels";
import { Pointing } from "./pointing";

const MAPS: Record<Pattern | "none", string> = {
  none: "No map",
  jumps: "Jump count",
  first: "First jump",
  last: "Last jump",
};

export async function create(host: HTMLElement, card: HTMLElement): Promise<ExpogoExhibit> {
  await module.load();
  return new ExpogoExhibit(host, card);
}

export class ExpogoExhibit extends Exhibit {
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
    attempt: (work) => void this.attempt(work),
    pick: (target) => this.#pick(target),
    refresh: () => {
      this.notices.clear();
      this.renderControls();
    },
  });

  /** An escort moves the camera as it draws its first picture, and the attribute is about where it ends up. */
  #mustAimAgain = false;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, [styles], "Expogo plane. The arrow keys move the cursor, and Enter jumps to it.", module);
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

  override state(): State {
    return this.explorer.state;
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

  project(x: number, y: number): Spot {
    const { left, top, scale } = placementOf(this.stage.canvas);
    this.#measure();
    const [across = NaN, down = NaN] = ExpogoScene.project(this.explorer.camera, x, y) ?? [];
    return { x: left + across * scale, y: top + down * scale };
  }

  applyAttributes(changed: ReadonlySet<string>): void {
    const { explorer, host } = this;
    const target = attributeOf(host, "target");
    const quoting = (name: string, apply: (value: string) => void): void => {
      const value = attributeOf(host, name) ?? "";
      blaming(`${name}="${value}"`, () => apply(value));
    };
    const appliers = {
      mode: () => this.#setMode(oneOf(host, "mode", Object.keys(MODES) as Mode[]) ?? "path"),
      map: () => this.#setMap(oneOf(host, "map", Object.keys(MAPS) as (keyof typeof MAPS)[]) ?? "none"),
      follow: () => {
        if (explorer.isFollowing === isSet(host, "follow")) return;
        explorer.toggleFollowing();
        explorer.playback.pause();
      },
      target: () =>
        target ? blaming(`target="${target}"`, () => explorer.aimAt(target, "instant")) : explorer.clear(),
      keep: () => quoting("keep", (text) => explorer.setKept(text.split(";").filter((part) => part.trim()))),
      jumps: () => quoting("jumps", (letters) => explorer.setJumps(letters)),
      step: () => explorer.goTo(wholeNumberOf(host, "step")),
      camera: () => {
        explorer.reframe();
        this.refresh();
        if (!aimCamera(this.host, explorer.camera)) return;
        explorer.steer();
        this.#mustAimAgain = explorer.isEscorted;
      },
      autoplay: () => {
        if (isSet(host, "autoplay") && prefersMotion() && explorer.playback.length > 0) explorer.playback.play();
        else if (explorer.playback.direction) explorer.playback.pause();
      },
    };
    this.notices.clear();
    this.#measure();
    this.applyEach(appliers, (name) => changed.has(name));
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture {
    const { scene, camera, playback, mode, pattern } = this.explorer;
    const wasMoving = playback.isMoving;
    playback.tick(canvas.now);
    camera.resize(...canvas.size);
    if (this.#mustAimAgain) {
      this.#mustAimAgain = false;
      scene.draw(renderer, canvas, camera, this.explorer.look);
      aimCamera(this.host, camera);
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
      ${this.notices.strip()}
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
      ${choice("Map", MAPS, pattern ?? "none", (map) => this.#setMap(map))}
    </div>`;
  }

  #setMap(map: keyof typeof MAPS): void {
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
    void this.attempt(async () => {
      this.notices.clear();
      this.#measure();
      this.explorer.aimAt(target, "animated");
      await this.stage.atRest();
    });
  }

  #measure(): void {
    const [width, height] = this.stage.size;
    // A hidden figure has no shape yet, and a square is a fair guess.
    if (width > 0 && height > 0) this.explorer.camera.resize(width, height);
  }
}
