// What stands below the plane in each mode.
import { bitsLesson, halvingLesson, type Progress, type Solution } from "#expogo";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { button, iconButton } from "../ui/controls";
import { scrubber, transport } from "../ui/timeline";
import { bitRows } from "./bit-rows";
import type { Explorer } from "./explorer";

const COMPASS = [
  ["West", 3],
  ["North", 0],
  ["South", 2],
  ["East", 1],
] as const;

const INVITATION = html`<span class="for-mouse">Shift-click a point to jump there.</span>
  <span class="for-touch">Tap a point to jump there.</span>`;

/** The letters of the jumps still to come are fainter. */
function letters(path: string, made: number): TemplateResult {
  return html`<strong class="letters">${path.slice(0, made)}<span>${path.slice(made)}</span></strong>`;
}

function answer({ path, jumps }: Solution, made: number): TemplateResult {
  return jumps === undefined ? html`<strong class="letters bad">${path}</strong>` : letters(path, made);
}

/** It scrolls, so that the plane keeps its size however much there is to say. */
function words(content: unknown): TemplateResult {
  return html`<div class="words" role="group" tabindex="0" aria-label="Explanation">
    <p role="status">${content}</p>
  </div>`;
}

function timeline({ playback }: Explorer, more?: TemplateResult): TemplateResult {
  return html`<div class="row">${transport(playback)} ${scrubber(playback)} ${more}</div>`;
}

export function pathPanel(explorer: Explorer): TemplateResult {
  const { solution, playback, kept } = explorer;
  const buttons = html`${button("Keep", () => explorer.keep(), { isAvailable: solution !== undefined, narrowIcon: "pin" })}
  ${button("Clear", () => explorer.clear(), { isAvailable: solution !== undefined || kept.length > 0, narrowIcon: "trash" })}`;
  const said = solution
    ? html`${answer(solution, Math.ceil(playback.position))} ${solution.verdict}
        <span class="aside">${INVITATION}</span>`
    : INVITATION;
  return html`${words(said)} ${timeline(explorer, buttons)}`;
}

export function lessonPanel(explorer: Explorer): TemplateResult {
  const { solution, playback, mode } = explorer;
  if (!solution?.jumps)
    return html`${words(solution ? html`${answer(solution, 0)} ${solution.verdict}` : INVITATION)} ${timeline(explorer)}`;
  const { target, jumps } = solution;
  const jump = Math.min(Math.floor(playback.position), jumps - 1);
  const phase = playback.position - jump;
  const bits = mode === "bits" ? bitsLesson(target, jump) : undefined;
  const reason = (): TemplateResult =>
    phase >= 1
      ? html`${letters(solution.path, jumps)} Nothing is left to cover. Each jump was forced, so no path is shorter.`
      : html`<b>Jump ${jump + 1} of ${jumps}.</b> ${bits?.text ?? halvingLesson(target, jump)}`;
  return html`<div class="lesson">
      ${bits ? bitRows(bits, phase) : nothing} ${words(guard([target, mode, jump, phase >= 1], reason))}
    </div>
    ${timeline(explorer)}`;
}

function standing({ letters: made, message, isOpen, hasArrived, hint }: Progress): TemplateResult {
  return html`${letters(made, made.length)}
    <span class=${hasArrived ? "good" : isOpen ? "" : "bad"}>${message}</span>
    ${hint ? html`<span class="good">The shortest way from here goes ${hint}.</span>` : nothing}`;
}

export function attemptPanel(explorer: Explorer): TemplateResult {
  const { progress } = explorer;
  const isAvailable = progress?.isOpen ?? false;
  const jump = ([name, direction]: (typeof COMPASS)[number]): TemplateResult =>
    button(name, () => explorer.jump(direction), { isAvailable, isPrimary: progress?.hint === name.toLowerCase() });
  return html`${words(progress ? standing(progress) : INVITATION)}
    <div class="row compass">
      ${COMPASS.map(jump)}
      ${iconButton("undo", "Undo", () => explorer.undo(), { isAvailable: Boolean(progress?.letters), key: "Backspace" })}
      ${button("Hint", () => explorer.showHint(), { isAvailable })}
    </div>`;
}
