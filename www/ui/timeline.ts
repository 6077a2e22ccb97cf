import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { grouped, iconButton, valueOf } from "./controls";
import type { KeyMap } from "./keys";
import type { Playback } from "./playback";

export function transport(playback: Playback): TemplateResult {
  const { step, length, isPlaying } = playback;
  return html`<div class="transport">
    ${iconButton("stepBack", "Step back", () => playback.jumpTo(step - 1), { isAvailable: step > 0, key: "←" })}
    ${iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play", () => playback.toggle(), {
      isAvailable: length > 0,
      isPrimary: true,
      key: "Space",
    })}
    ${iconButton("stepForward", "Step forward", () => playback.jumpTo(step + 1), { isAvailable: step < length, key: "→" })}
  </div>`;
}

export function scrubber(playback: Playback): TemplateResult {
  const { step, length } = playback;
  return html`<input
    class="scrubber"
    type="range"
    aria-label="Timeline"
    aria-valuetext="step ${grouped(step)} of ${grouped(length)}"
    max=${length}
    .value=${live(String(step))}
    @input=${(event: Event) => playback.jumpTo(Number(valueOf(event)))}
  />`;
}

export function timelineKeys(playback: Playback): KeyMap {
  return {
    Space: () => playback.toggle(),
    ArrowLeft: () => playback.jumpTo(playback.step - 1),
    ArrowRight: () => playback.jumpTo(playback.step + 1),
    Home: () => playback.jumpTo(0),
    End: () => playback.jumpTo(playback.length),
  };
}
