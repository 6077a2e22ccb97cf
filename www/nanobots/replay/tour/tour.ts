import { galleryEntries } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { prefersMotion } from "../../../support/motion";
import { button, dropdown, iconButton } from "../../../ui/controls";
import { formatCount, formatInteger } from "../../../ui/format";
import { crewControl, energyCurve, shardingControl } from "../../controls/crew";
import type { Figure } from "../../mode";
import { botName } from "../legend";
import type { Viewer } from "../viewer";
import { STOPS, type Stop } from "./stops";

export { default as styles } from "../../../../assets/styles/nanobots-tour.css";

/** Steps a second at which a reader can follow one bot. */
const WATCHING_SPEEDS = { yarn: 15, wait: 4, plug: 1, work: 15 };
/** How long a stop plays before the event that it is about. */
const LEAD_SECONDS = 2;

/** The guided tour, whose card takes the place of the toolbar. */
export class Tour {
  /** From 1. */
  number: number;
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  readonly #end: () => void;
  /** The bot whose actions the card reports. */
  #bot = 1;

  constructor(figure: Figure, viewer: Viewer, number: number, end: () => void) {
    this.#figure = figure;
    this.#viewer = viewer;
    this.number = number;
    this.#end = end;
  }

  get #stop(): Stop {
    return STOPS[this.number - 1] as Stop;
  }

  goTo(number: number, model?: string): void {
    this.number = number;
    const stop = this.#stop;
    const { runs } = this.#figure;
    runs.openTourStop(model ?? stop.models[0], stop.settings);
    void this.#figure.runTask(() =>
      runs.afterLoading(() => {
        if (stop === this.#stop) this.#setView(stop);
      }),
    );
  }

  template(): TemplateResult {
    const [{ title, text, models, control, start }, { run, lane, runs }] = [this.#stop, this.#viewer];
    const isLast = this.number === STOPS.length;
    const titles = new Map(
      models.map((name) => [name, galleryEntries().find((entry) => entry.name === name)?.title ?? name]),
    );
    const action = !control && start !== "end" && (lane?.action(this.#bot) ?? "not at work");
    const cost = lane?.plan && `${formatCount(lane.steps, "step")}, ${formatInteger(lane.plan.energy)} energy`;
    return html`<section class="tour" aria-label="Guided tour">
      <div class="heading">
        <p role="status"><span class="aside">Worms, ${this.number} of ${STOPS.length}</span> <b>${title}</b></p>
        ${iconButton("previous", "Previous algorithm", () => this.goTo(this.number - 1), { isAvailable: this.number > 1 })}
        ${button(isLast ? "Finish" : "Next", () => (isLast ? this.#end() : this.goTo(this.number + 1)), { isPrimary: true })}
        ${iconButton("close", "End the tour", this.#end)}
      </div>
      <p class="text">${text}</p>
      <div class="try">
        ${control === "crew" ? html`${crewControl(runs, lane)} ${energyCurve(runs, lane)}` : nothing}
        ${
          control === "sharding"
            ? html`${shardingControl(runs)}
                <p class="action">${cost}</p>`
            : nothing
        }
        ${models.length > 1 ? dropdown("Model", titles, run?.name ?? "", (name) => this.goTo(this.number, name)) : nothing}
        ${action ? html`<p class="action">${botName(this.#viewer, this.#bot, `Bot ${this.#bot} is ${action}`)}</p>` : nothing}
      </div>
    </section>`;
  }

  #setView({ overlays, colouring, showsTrails = false, cut, camera, start }: Stop): void {
    const viewer = this.#viewer;
    const { playback, lane } = viewer;
    viewer.change({ overlays, colouring, showsTrails, showsGhost: true });
    const [near, far] = viewer.cutRange(2);
    if (cut) viewer.cutAt(2, cut === "half" ? (near + far + 1) >> 1 : cut);
    if (camera) {
      this.#figure.mode.framing.release("reader");
      viewer.camera.setView(camera);
    }
    this.#bot = 1;
    if (start === "end") {
      playback.jumpTo(Infinity);
    } else if (start === "playing") {
      if (prefersMotion()) this.#figure.autoplay(playback);
      else playback.jumpTo(playback.length / 2);
    } else {
      const [bot = 1, step = 0] = lane?.scene.longestStretch(start) ?? [];
      this.#bot = bot;
      viewer.setSpeed(WATCHING_SPEEDS[start]);
      playback.jumpTo(prefersMotion() ? step - LEAD_SECONDS * viewer.speed : step);
      if (prefersMotion()) this.#figure.autoplay(playback);
    }
  }
}
