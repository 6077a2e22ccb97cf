import { galleryEntries, toneColour } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { prefersMotion } from "../../support/motion";
import { button, dropdown, iconButton } from "../../ui/controls";
import { swatch } from "../../ui/swatch";
import { crewControl, energyCurve, shardingControl } from "../controls/crew";
import type { Viewer } from "../replay/viewer";
import type { Loader } from "../runs/loader";
import { STOPS, type Stop } from "./stops";

export { default as styles } from "../../../assets/styles/nanobots-tour.css";

/** Steps a second at which a reader can follow one bot. */
const WATCHING_SPEEDS = { yarn: 15, wait: 4, plug: 4, work: 15 };
/** How long before its subject a stop begins. */
const LEAD_SECONDS = 2;

interface Guide {
  whenLoaded: (act: () => void) => void;
  end: () => void;
}

/** The guided tour, whose card takes the place of the toolbar. */
export class Tour {
  /** From 1. */
  number: number;
  readonly #viewer: Viewer;
  readonly #loader: Loader;
  readonly #guide: Guide;
  /** The bot whose doings the card reports. */
  #bot = 1;

  constructor(viewer: Viewer, loader: Loader, number: number, guide: Guide) {
    this.#viewer = viewer;
    this.#loader = loader;
    this.number = number;
    this.#guide = guide;
  }

  get #stop(): Stop {
    return STOPS[this.number - 1] as Stop;
  }

  goTo(number: number, model?: string): void {
    this.number = number;
    const stop = this.#stop;
    const usual = { planner: "worms", crew: undefined, sharding: undefined, resolution: undefined, isLightning: false };
    this.#loader.openGallery(model ?? stop.models[0], { ...usual, ...stop.settings }, "tour");
    this.#guide.whenLoaded(() => {
      if (stop === this.#stop) this.#stage(stop);
    });
  }

  template(): TemplateResult {
    const [{ title, text, models, control, moment }, { run, lane }, loader] = [this.#stop, this.#viewer, this.#loader];
    const isLast = this.number === STOPS.length;
    const titles = new Map(
      models.map((name) => [name, galleryEntries().find((entry) => entry.name === name)?.title ?? name]),
    );
    const doing = !control && moment !== "end" && (lane?.doing(this.#bot) ?? "not at work");
    return html`<section class="tour" aria-label="Guided tour">
      <div class="heading">
        <p role="status"><span class="aside">Worms, ${this.number} of ${STOPS.length}</span> <b>${title}</b></p>
        ${iconButton("previous", "Previous algorithm", () => this.goTo(this.number - 1), { isAvailable: this.number > 1 })}
        ${button(isLast ? "Finish" : "Next", () => (isLast ? this.#guide.end() : this.goTo(this.number + 1)), { isPrimary: true })}
        ${iconButton("close", "End the tour", this.#guide.end)}
      </div>
      <p class="text">${text}</p>
      <div class="try">
        ${control === "crew" ? html`${crewControl(loader, lane)} ${energyCurve(loader, lane)}` : nothing}
        ${control === "sharding" ? shardingControl(loader) : nothing}
        ${models.length > 1 ? dropdown("Model", titles, run?.name ?? "", (name) => this.goTo(this.number, name)) : nothing}
        ${doing ? html`<p class="spotlight">${swatch(toneColour("bot", this.#bot), `Bot ${this.#bot} is ${doing}`)}</p>` : nothing}
      </div>
    </section>`;
  }

  #stage({ overlays, colouring, isHalved, moment }: Stop): void {
    const viewer = this.#viewer;
    const { playback, lane } = viewer;
    viewer.change({ overlays, colouring, showsGhost: true });
    const [near, far] = viewer.cutRange(2);
    if (isHalved) viewer.cutAt(2, (near + far + 1) >> 1);
    this.#bot = 1;
    if (moment === "end") {
      playback.jumpTo(Infinity);
    } else if (moment === "playing") {
      if (prefersMotion()) playback.play();
      else playback.jumpTo(playback.length / 2);
    } else {
      const { bot = 1, step = 0 } = lane?.longest(moment) ?? {};
      this.#bot = bot;
      viewer.setSpeed(WATCHING_SPEEDS[moment]);
      playback.jumpTo(prefersMotion() ? step - LEAD_SECONDS * playback.speed : step);
      if (prefersMotion()) playback.play();
    }
  }
}
