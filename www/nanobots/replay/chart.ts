import type { ChartPoint } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Playback } from "../../ui/playback";
import { scrubber } from "../../ui/timeline";

const WIDTH = 1000;
const HEIGHT = 100;

/** The whole run at a glance. An invisible slider lies over it, so a click, a drag or a key seeks. */
export function chart(
  points: ChartPoint[] | undefined,
  playback: Playback,
  credit: string | undefined,
): TemplateResult {
  return html`<div class="chart">
    ${guard([points, playback.length], () => plot(points ?? [], Math.max(1, playback.length)))}
    <p class="credit">${credit}</p>
    ${scrubber(playback)}
  </div>`;
}

function plot(points: ChartPoint[], steps: number): TemplateResult {
  const x = (point: ChartPoint): string => ((WIDTH * point.step) / steps).toFixed(1);
  const peak = (series: keyof ChartPoint): number => Math.max(1, ...points.map((point) => point[series]));
  const path = (series: keyof ChartPoint, height: number, join: (x: string, y: string) => string): string => {
    const scale = (HEIGHT * height) / peak(series);
    return `M0 ${HEIGHT}${points.map((point) => join(x(point), (HEIGHT - point[series] * scale).toFixed(1))).join("")}`;
  };
  const line = (x: string, y: string): string => `L${x} ${y}`;
  // A point's mean covers the steps since the previous point, so it is drawn as a step.
  const stairs = (x: string, y: string): string => `V${y}H${x}`;
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
    <path class="voxels" d="${path("voxels", 0.9, line)}V${HEIGHT}z" />
    <path class="high" d="${path("high", 0.11, stairs)}V${HEIGHT}z" />
    <path class="busy" d=${path("busy", 0.55, stairs)} />
    <path class="energy" d=${path("energy", 0.94, line)} />
  </svg>`;
}

export function chartKey(): TemplateResult {
  const series = { energy: "Energy", voxels: "Voxels", busy: "Busy bots", high: "High field" };
  return html`<p class="chart-key">
    ${Object.entries(series).map(([name, title]) => html`<span class=${name}>${title}</span>`)}
  </p>`;
}
