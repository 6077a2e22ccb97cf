// The controls of an attempt, over its picture and below it.
import type { Button, Tool } from "#pilot";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, dropdown, iconButton, uprightSlider } from "../../ui/controls";
import { formatCount, formatInteger } from "../../ui/format";
import { TOOLS } from "./keys";
import type { Pilot } from "./pilot";

const CLICK = html`<span class="for-mouse">Click</span><span class="for-touch">Tap</span>`;

const ADVICE: Record<Tool, string> = {
  move: "a green cube to fly there. The large ones are one move away.",
  fill: "a faint voxel to fill it. Large green is in reach, small green takes a flight, and red is refused.",
  void: "a voxel to void it. Large green is in reach, small green takes a flight, and red is refused.",
  fission: "a green cube to put the new bot there.",
  fusion: "another bot to fuse with it.",
  groupFill: "one end or corner of what is to be filled.",
  groupVoid: "one end or corner of what is to be voided.",
};

/** What the end of an attempt offers. */
export interface Ending {
  race: () => void;
  nextLevel: (() => void) | undefined;
}

export function tryOverlay(pilot: Pilot, par: number | undefined): TemplateResult {
  const { status, scene } = pilot.attempt;
  const top = scene.resolution() - 1;
  const slider = html`<div class="layer-slider" data-overlay>
    <span>Layer<b>${pilot.layer ?? "all"}</b></span>
    ${uprightSlider("Layer", [0, top], pilot.layer ?? top, (layer) => pilot.showLayer(layer))}
  </div>`;
  return html`${status.isFinished ? nothing : slider}
    <p class="tally" data-overlay>
      <span
        ><b>${formatInteger(status.energy)}</b> energy${par === undefined ? "" : `, par ${formatInteger(par)}`}</span
      >
      <span>${formatCount(status.steps, "step")}${status.isHigh ? html` · <b class="high">High</b>` : nothing}</span>
    </p>
    ${crew(pilot)}`;
}

/** Chooses the bot, and the seeds that it hands on. */
function crew(pilot: Pilot): TemplateResult {
  const { bot, choice, attempt } = pilot;
  const bots = new Map(attempt.status.bots.map(({ id }) => [String(id), `Bot ${id}`]));
  const held = choice.tool === "fission" ? (bot?.seeds.length ?? 0) : 0;
  const shares = Array.from(
    { length: held },
    (_, seeds) => [String(seeds), `Hand on ${formatCount(seeds, "seed")}`] as const,
  );
  const titles = new Map([["", "Hand on half"], ...shares]);
  return html`<div class="crew-choice row">
    ${bots.size > 1 ? dropdown("Bot", bots, String(choice.bot), (id) => pilot.select(Number(id))) : nothing}
    ${held > 1 ? dropdown("Seeds", titles, String(choice.seeds ?? ""), (seeds) => pilot.handOn(seeds ? Number(seeds) : undefined)) : nothing}
  </div>`;
}

function againstPar(energy: bigint, par: number | undefined): string {
  if (par === undefined) return "";
  const gap = Number(energy) - par;
  return gap === 0 ? " That is par." : ` That is ${formatInteger(Math.abs(gap))} ${gap < 0 ? "under" : "over"} par.`;
}

function prompt(pilot: Pilot, par: number | undefined): TemplateResult | string {
  const { outlook, note, choice, isHinting, attempt } = pilot;
  const { isFinished, steps, energy, warning, toFill, toVoid, bots } = attempt.status;
  const best = attempt.bestEnergy;
  if (isFinished) {
    const record = best !== undefined && best < energy ? ` Your best is ${formatInteger(best)}.` : "";
    return html`<b class="good">Done in ${formatCount(steps, "step")}.</b>${againstPar(energy, par)}${record}`;
  }
  if (outlook && !outlook.isAccepted) return html`<span class="bad">${outlook.words}</span>`;
  const isByBot = bots.length > 1 && !pilot.button && !choice.anchor;
  if (outlook)
    return html`${isHinting ? html`<b>Hint.</b> ` : nothing}${isByBot ? `Bot ${choice.bot}: ` : ""}${outlook.words}`;
  if (choice.anchor) return html`${CLICK} the opposite end or corner.`;
  if (choice.cursor) return `Begin at (${choice.cursor.join(", ")}).`;
  if (note) return note;
  if (warning) return html`<span class="bad">${warning} Undo, and fly out before you close it.</span>`;
  if (attempt.hasSaveFailed) return html`<span class="bad">This browser will not keep the attempt; download it.</span>`;
  if (toVoid > 0 && !pilot.tools.includes("void"))
    return html`<span class="bad">A voxel lies outside the target. Undo to take it back.</span>`;
  if (toFill + toVoid === 0) return "The work is done. Go home and halt.";
  return html`${CLICK} ${ADVICE[choice.tool]}`;
}

/** A button that says what it would do while the mouse is on it. */
function actionButton(pilot: Pilot, name: Button, label: string, key: string, isPrimary = false): TemplateResult {
  const hover = (hovered: Button | undefined) => (event: PointerEvent) => {
    if (event.pointerType === "mouse") pilot.hoverButton(hovered);
  };
  return html`<span @pointerenter=${hover(name)} @pointerleave=${hover(undefined)}
    >${button(label, () => pilot.press(name), { key, isPrimary })}</span
  >`;
}

function controls(pilot: Pilot): TemplateResult {
  const { choice, isHinting, attempt } = pilot;
  const { toFill, toVoid, steps } = attempt.status;
  const tool = (name: Tool): TemplateResult =>
    button(TOOLS[name].title, () => pilot.use(name), { isPressed: name === choice.tool, key: TOOLS[name].key });
  const help = isHinting
    ? button("Do it", () => pilot.confirm(), { isPrimary: true, key: "Enter" })
    : button("Hint", () => pilot.hint(), { key: "H" });
  const hasBest = steps === 0 && attempt.bestEnergy !== undefined;
  return html`<div class="segments tools" role="toolbar" aria-label="Tool">${pilot.tools.map(tool)}</div>
    <div class="row actions">
      ${undoButtons(pilot)} ${help} ${pilot.hasFlip ? actionButton(pilot, "flip", "Flip", "X") : nothing}
      ${hasBest ? button("Show your best", () => pilot.restoreBest()) : finishButtons(pilot, toFill + toVoid === 0)}
    </div>`;
}

function finishButtons(pilot: Pilot, isWorkDone: boolean): TemplateResult {
  return html`${actionButton(pilot, "halt", "Halt", "End")}
  ${actionButton(pilot, "goHome", "Go home", "Home", isWorkDone && !pilot.isHinting)}`;
}

function undoButtons(pilot: Pilot): TemplateResult {
  const { done, actions } = pilot.attempt.status;
  return html`${iconButton("undo", "Undo", () => pilot.undo(1), { isAvailable: done > 0, key: "Z" })}
  ${iconButton("redo", "Redo", () => pilot.undo(-1), { isAvailable: done < actions, key: "Shift+Z" })}`;
}

function ending(pilot: Pilot, { race, nextLevel }: Ending): TemplateResult {
  return html`<div class="row tools">${button("Race the planner", race, { isPrimary: !nextLevel })}</div>
    <div class="row actions">
      ${undoButtons(pilot)} ${button("Start again", () => pilot.undo(Infinity))}
      ${nextLevel && button("Next level", nextLevel, { isPrimary: true })}
    </div>`;
}

export function tryBar(pilot: Pilot, par: number | undefined, offers: Ending): TemplateResult {
  return html`<div class="bar bottom try-bar ${pilot.tools.length > 5 ? "is-long" : ""}">
    <p class="prompt" role="status"><span>${prompt(pilot, par)}</span></p>
    ${pilot.attempt.status.isFinished ? ending(pilot, offers) : controls(pilot)}
  </div>`;
}
