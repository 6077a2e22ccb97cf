// The choices that the Share dialog adds to a figure's state.
import { html, nothing, type TemplateResult } from "lit-html";
import { attributeText } from "../attributes/overrides";
import type { Solo } from "../attributes/registry";
import type { State } from "../attributes/serialise";
import { checkbox, dropdown } from "../ui/controls";
import type { Shareable } from "./shareable";

const THEMES = { "": "As the page", auto: "As the device", light: "Light", dark: "Dark" };
const CONTROLS = { all: "All", timeline: "Timeline only", none: "None" };
const SPEEDS = ["0.25", "0.5", "1", "2", "4"];
const SOLOS: Record<Solo, string> = {
  plane: "Plane",
  bits: "Bit rows",
  board: "Board",
  total: "Total",
  coins: "Coins",
  chart: "Chart",
  model: "Model",
  layer: "Layer map",
};

export type Tab = "link" | "element" | "iframe";

export class ShareOptions {
  /** Whether a planned figure carries its traces. */
  isPinned = true;
  theme: keyof typeof THEMES;
  only: Solo | "";
  readonly #exhibit: Shareable;
  readonly #ownControls: string;
  readonly #speeds: string[];
  #controls: string;
  #isPlaying: boolean;
  #loops: boolean;
  #speed: string;

  constructor(exhibit: Shareable, { autoplay, loop, speed }: State) {
    const theme = attributeText(exhibit.host, "theme")?.toLowerCase() ?? "";
    this.#exhibit = exhibit;
    this.theme = Object.hasOwn(THEMES, theme) ? (theme as keyof typeof THEMES) : "";
    this.only = exhibit.presentation.only ?? "";
    this.#controls = this.#ownControls = attributeText(exhibit.host, "controls") ?? this.#defaultControls;
    this.#isPlaying = autoplay !== undefined;
    this.#loops = loop !== undefined;
    this.#speed = typeof speed === "string" ? speed : "1";
    this.#speeds = [...new Set([...SPEEDS, this.#speed])].sort((a, b) => Number(a) - Number(b));
  }

  /** Those that a link can hold. */
  get playback(): State {
    const flag = (isOn: boolean): string | undefined => (isOn ? "" : undefined);
    return {
      autoplay: flag(this.#isPlaying),
      loop: flag(this.#loops),
      speed: this.#speed === "1" ? undefined : this.#speed,
    };
  }

  get all(): State {
    const controls = this.#controls === this.#defaultControls ? undefined : this.#controls;
    const alt = attributeText(this.#exhibit.host, "alt");
    return { ...this.playback, only: this.only || undefined, theme: this.theme || undefined, controls, alt };
  }

  get #defaultControls(): string {
    return this.only ? "none" : "all";
  }

  /** `change` runs each choice. `canPin` is whether there are traces to pin. */
  template(tab: Tab, canPin: boolean, change: (choose: () => unknown) => void): TemplateResult {
    const menu = <Value extends string>(
      label: string,
      titles: Record<Value, string> | Map<Value, string>,
      chosen: Value,
      choose: (value: Value) => unknown,
    ): TemplateResult =>
      html`<label>${label} ${dropdown(label, titles, chosen, (value) => change(() => choose(value)))}</label>`;
    const solos = new Map<Solo | "", string>([["", "Everything"]]);
    for (const name of this.#exhibit.solos) solos.set(name, SOLOS[name]);
    const look = html`${menu("Show", solos, this.only, (only) => this.#chooseSolo(only))}
    ${menu("Controls", { [this.#ownControls]: "As they are", ...CONTROLS }, this.#controls, (chosen) => (this.#controls = chosen))}
    ${menu("Theme", tab === "iframe" ? { ...THEMES, "": "Not set" } : THEMES, this.theme, (theme) => (this.theme = theme))}`;
    const speeds = new Map(this.#speeds.map((speed) => [speed, `${speed}×`]));
    const playback = html`${menu("Speed", speeds, this.#speed, (speed) => (this.#speed = speed))}
    ${checkbox("Play by itself", this.#isPlaying, () => change(() => (this.#isPlaying = !this.#isPlaying)))}
    ${checkbox("Loop", this.#loops, () => change(() => (this.#loops = !this.#loops)))}`;
    const pin = checkbox("Keep this plan", this.isPinned, () => change(() => (this.isPinned = !this.isPinned)));
    return html`<div class="options">
      ${tab === "link" ? nothing : look} ${this.#exhibit.timeline?.length ? playback : nothing}
      ${canPin && tab !== "link" ? pin : nothing}
    </div>`;
  }

  /** Controls that were the default stay the default. */
  #chooseSolo(only: Solo | ""): void {
    const wasDefault = this.#controls === this.#defaultControls;
    this.only = only;
    if (wasDefault) this.#controls = this.#defaultControls;
  }
}
