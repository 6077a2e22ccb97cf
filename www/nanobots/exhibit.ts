import { galleryEntries, NanobotsScene, type Canvas, type Moment, type Picture, type Renderer } from "#core";
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import styles from "../../assets/styles/nanobots.css";
import { loadCore } from "../runtime/core";
import { prefersMotion } from "../runtime/stage";
import { grouped, stat, valueOf } from "../ui/controls";
import { Exhibit } from "../ui/exhibit";
import { acceptDrops, filePicker } from "../ui/file-drop";
import { listenForKeys } from "../ui/keys";
import { Orbit } from "../ui/orbit";
import { Playback } from "../ui/playback";
import { scrubber, timelineKeys, transport } from "../ui/timeline";
import { combine, fetchFile, fetchModel, problemName, readPicked, type Inputs } from "./files";
import { prepareRun, type Run } from "./run";

export async function create(host: HTMLElement, card: HTMLElement): Promise<NanobotsExhibit> {
  await loadCore();
  return new NanobotsExhibit(host, card);
}

export class NanobotsExhibit extends Exhibit {
  readonly playback = new Playback(() => this.#showStep());
  moment: Moment | undefined;
  readonly #camera = NanobotsScene.camera();
  readonly #orbit: Orbit;
  #run: Run | undefined;
  #loading: { done: Promise<void>; abort: AbortController } | undefined;
  #layer = Infinity;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, styles, "Construction site. Space plays, and the arrow keys step and cut layers.");
    this.#orbit = new Orbit(this.stage.canvas, this.#camera, {
      onMove: () => this.stage.invalidate(),
      onFit: () => this.#fit(prefersMotion()),
    });
    listenForKeys(this.stage.canvas, timelineKeys(this.playback));
    acceptDrops(card, (files) => this.#open(files));
  }

  get steps(): number {
    return this.playback.length;
  }

  async afterLoading(act: () => void): Promise<void> {
    while (this.#loading) await this.#loading.done;
    act();
  }

  async applyAttributes(changed: ReadonlySet<string>): Promise<void> {
    const attribute = (name: string): string | null => this.host.getAttribute(name);
    if (["model", "source", "trace", "planner"].some((name) => changed.has(name))) {
      this.#load(async (signal) => {
        const model = attribute("model") ?? (attribute("source") ? null : "pagoda");
        const [source, target] = await Promise.all(
          [attribute("source"), model].map(async (name) => (name ? fetchModel(name, signal) : undefined)),
        );
        const trace = attribute("trace");
        return { source, target, trace: trace ? await fetchFile(trace, signal) : undefined };
      });
    }
    await this.afterLoading(() => {
      this.#layer = Number(attribute("layer") ?? Infinity);
      this.playback.seek(Number(attribute("step")));
      if (attribute("autoplay") !== null) this.playback.play();
    });
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture | undefined {
    this.playback.tick(canvas.now);
    this.#camera.resize(...canvas.size);
    const picture = this.#run?.scene.draw(
      renderer,
      canvas,
      this.#camera,
      Math.min(this.#layer, 250),
      this.playback.phase,
    );
    return picture && { ...picture, moving: picture.moving || this.playback.isPlaying };
  }

  protected template(): TemplateResult {
    const model = this.#run?.inputs.target ?? this.#run?.inputs.source;
    const top = this.#run?.scene.topLayer() ?? 0;
    const pick = (event: Event): void => {
      const name = valueOf(event);
      this.#load(async (signal) => ({ target: await fetchModel(name, signal) }));
    };
    const cut = (event: Event): void => {
      this.#layer = Number(valueOf(event));
      this.changed();
    };
    return html`
      <div class="bar top">
        <select aria-label="Model" @change=${pick}>
          ${model && !model.isGenerated ? html`<option selected>${problemName(model)}</option>` : nothing}
          ${galleryEntries().map(({ name, title }) => html`<option value=${name} .selected=${name === model?.name}>${title}</option>`)}
        </select>
        ${filePicker("Open files…", (files) => this.#open(files))}
        <dl class="stats">
          ${stat("Bots", String(this.moment?.bots.length ?? 0))} ${stat("Step", grouped(this.playback.step))}
          ${stat("Energy", grouped(this.moment?.energy ?? 0))}
        </dl>
      </div>
      <div class="scene">${this.stage.canvas} ${this.#orbit.buttons()} ${this.messages()}</div>
      <div class="bar bottom">
        ${transport(this.playback)} ${scrubber(this.playback)}
        <input
          type="range"
          aria-label="Layer"
          max=${top}
          .value=${live(String(Math.min(top, this.#layer)))}
          @input=${cut}
        />
      </div>
    `;
  }

  #open(files: File[]): void {
    this.#load(async () => combine(this.#run?.inputs ?? {}, await Promise.all(files.map(readPicked))));
  }

  #load(gather: (signal: AbortSignal) => Promise<Inputs>): void {
    this.#loading?.abort.abort();
    const abort = new AbortController();
    const done = this.attempt(async () => {
      try {
        const run = await prepareRun(
          await gather(abort.signal),
          this.host.getAttribute("planner") ?? "best",
          abort.signal,
        );
        this.#run?.scene.free();
        this.#run = run;
        this.clearProblem();
        this.playback.reset(run.steps);
        this.playback.speed = run.steps / 20;
        this.#fit(false);
        this.#showStep();
        if (run.fault) this.report(run.fault);
      } finally {
        if (this.#loading?.abort === abort) this.#loading = undefined;
      }
    });
    this.#loading = { done, abort };
  }

  #fit(isAnimated: boolean): void {
    this.#camera.resize(...this.stage.size);
    this.#run?.scene.fit(this.#camera, isAnimated);
    this.stage.invalidate();
  }

  #showStep(): void {
    this.moment = this.#run?.scene.seek(this.playback.step);
    this.changed();
  }
}
