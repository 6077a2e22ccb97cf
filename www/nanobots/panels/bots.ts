import { toneColour, type BotStatus } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { capitalised } from "../../ui/format";
import { swatch } from "../../ui/swatch";
import type { Viewer } from "../replay/viewer";
import type { Lane } from "../runs/lane";

/** `2–5, 9` for 2, 3, 4, 5 and 9. */
function ranges(seeds: number[]): string {
  const starts = seeds.filter((seed) => !seeds.includes(seed - 1));
  const ends = seeds.filter((seed) => !seeds.includes(seed + 1));
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index] ?? ""}`)).join(", ");
}

export function botsPanel(viewer: Viewer, lane: Lane): TemplateResult {
  const { moment } = lane;
  if (moment.bots.length === 0) return html`<p class="aside">The last bot has halted. Step back to see it.</p>`;
  const row = ({ id, x, y, z, seeds, command }: BotStatus): TemplateResult => {
    const isFollowed = viewer.followed === id;
    const mood = lane.isAtFault && lane.fault?.clue.culprits.includes(id) ? "bad" : "";
    return html`<tr class=${mood}>
        <th scope="row" rowspan="2">
          <button
            aria-label="Follow bot ${id}"
            aria-pressed=${isFollowed}
            @click=${() => viewer.follow(isFollowed ? undefined : id)}
          >
            ${guard([id], () => swatch(toneColour("bot", id), String(id)))}
          </button>
        </th>
        <td class="doing" colspan="3">${capitalised(lane.doing(id) ?? "–")}</td>
      </tr>
      <tr class="details ${mood}">
        <td>${x},${y},${z}</td>
        <td>${ranges(seeds) || "–"}</td>
        <td>${command || "–"}</td>
      </tr>`;
  };
  return html`<table class="bots">
      <thead>
        <tr>
          <th>Bot</th>
          <th>At</th>
          <th>Seeds</th>
          <th>Next command</th>
        </tr>
      </thead>
      <tbody>
        ${moment.bots.map(row)}
      </tbody>
    </table>
    <p class="aside">Choose a bot to follow it. Its seeds are the ids that it can give to new bots.</p>`;
}
