// The controls for a Playback.
import { html, nothing, type TemplateResult } from "lit-html";
import { iconButton, slider } from "./controls";
import type { Playback } from "./playback";

export function transport(playback: Playback, { playsBackwards = false } = {}): TemplateResult {
  const { step, length, direction } = playback;
  const play = (way: -1 | 1, icon: "play" | "playBack", label: string, key: string): TemplateResult =>
    iconButton(direction === way ? "pause" : icon, direction === way ? "Pause" : label, () => playback.toggle(way), {
      isAvailable: length > 0,
      isPrimary: way > 0,
      key,
    });
  return html`<div class="transport">
    ${iconButton("stepBack", "Step back", () => playback.stepOnce(-1), { isAvailable: step > 0, key: "," })}
    ${playsBackwards ? play(-1, "playBack", "Rewind", "Shift+Space") : nothing} ${play(1, "play", "Play", "Space")}
    ${iconButton("stepForward", "Step forward", () => playback.stepOnce(1), { isAvailable: step < length, key: "." })}
  </div>`;
}

export function scrubber(playback: Playback): TemplateResult {
  return slider("Timeline", [0, playback.length], playback.step, (step) => playback.jumpTo(step));
}
