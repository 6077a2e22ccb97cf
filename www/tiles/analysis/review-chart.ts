// A game as a line, with a mark on each mistake.
import type { Grade } from "#player";
import { html, svg, type TemplateResult } from "lit-html";
import { formatInteger } from "../../ui/format";

const MAX_POINTS = 300;
/** More marks than this would hide the line, so only the worst are drawn. */
const MAX_MARKS = 80;
/** A press this near to a mark, as a share of the width, means that mark. */
const SNAP = 0.025;

interface ChartedGame {
  grades: Grade[];
  /** The indices of the mistakes and blunders. */
  faults: number[];
  /** Moves done, and moves in all. */
  step: number;
  length: number;
  finalScore: number;
}

export function reviewChart(
  { grades, faults, step, length, finalScore }: ChartedGame,
  seek: (step: number) => void,
): TemplateResult {
  const heights = grades.map(({ expectedScore, score }) => expectedScore ?? score);
  if (grades.length === length) heights.push(finalScore);
  const top = heights.reduce((most, height) => Math.max(most, height), 1);
  const x = (index: number): number => (100 * index) / Math.max(1, length);
  const y = (index: number): number => 94 - (68 * (heights[index] ?? 0)) / top;
  const stride = Math.ceil(heights.length / MAX_POINTS);
  const sampled = [...heights.keys()].filter((index) => index % stride === 0 || index === heights.length - 1);
  const line = sampled.map((index) => `${x(index)},${y(index)}`).join(" ");
  const marks = [...faults].sort((a, b) => (grades[a]?.loss ?? 0) - (grades[b]?.loss ?? 0)).slice(-MAX_MARKS);
  const point = ({ buttons, clientX, currentTarget }: PointerEvent): void => {
    if (buttons !== 1) return;
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const pressed = (length * (clientX - left)) / width;
    const [nearest] = [...marks].sort((a, b) => Math.abs(a - pressed) - Math.abs(b - pressed));
    seek(nearest !== undefined && Math.abs(nearest - pressed) < SNAP * length ? nearest : Math.round(pressed));
  };
  const title = grades[0]?.expectedScore === undefined ? "Score" : "Final score to expect";
  return html`<div class="review-chart">
    <span aria-hidden="true">${title}, up to ${formatInteger(Math.round(top))}</span>
    <svg role="img" aria-label="${title} by move, with the mistakes marked" @pointerdown=${point} @pointermove=${point}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon points="0,100 ${line} ${x(Math.max(0, heights.length - 1))},100" />
        <polyline points=${line} />
      </svg>
      <line x1="${x(step)}%" x2="${x(step)}%" y1="22%" y2="100%" />
      ${marks.map((index) => svg`<circle class=${grades[index]?.verdict ?? ""} cx="${x(index)}%" cy="${y(index)}%" r=${grades[index]?.verdict === "blunder" ? 4 : 3} />`)}
    </svg>
  </div>`;
}
