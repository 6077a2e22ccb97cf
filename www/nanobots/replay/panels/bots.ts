import type { BotStatus } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { capitalised } from "../../../ui/format";
import { botName } from "../legend";
import type { Viewer } from "../viewer";
import type { Lane } from "../../runs/lane";

/** Writes 2, 3, 4, 5 and 9 as `2–5, 9`. */
function ranges(seeds: number[]): string {
  const starts = seeds.filter((seed) => !seeds.includes(seed - 1));
  const ends = seeds.filter((seed) => !seeds.includes(seed + 1));
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index] ?? ""}`)).join(", ");
}

export function botsPanel(viewer: Viewer, lane: Lane): TemplateResult {
  const { status } = lane;
  if (status.bots.length === 0) return html`<p class="aside">The last bot has halted. Step back to see it.</p>`;
  const row = ({ id, x, y, z, seeds, command }: BotStatus): TemplateResult => {
    const isFollowed = viewer.followed === id;
    const rowClass = lane.isAtFault && lane.fault?.location.culprits.includes(id) ? "bad" : "";
    return html`<tr class=${rowClass}>
        <th scope="row" rowspan="2">
          <button
            aria-label="Follow bot ${id}"
            aria-pressed=${isFollowed}
            @click=${() => viewer.follow(isFollowed ? undefined : id)}
          >
            ${guard([id, viewer.colouring], () => botName(viewer, id, String(id)))}
          </button>
        </th>
        <td class="action" colspan="3">${capitalised(lane.action(id) ?? "–")}</td>
      </tr>
      <tr class="details ${rowClass}">
        <td>${x},${y},${z}</td>
        <td>${ranges(seeds) || "–"}</td>
        <td>${command || "–"}</td>
      </tr>`;
  };
  return html`<p class="aside">Choose a bot to follow it. Its seeds are the ids that it can give to new bots.</p>
    <table class="bots">
      <thead>
        <tr>
          <th>Bot</th>
          <th>At</th>
          <th>Seeds</th>
          <th>Next command</th>
        </tr>
      </thead>
      <tbody>
        ${status.bots.map(row)}
      </tbody>
    </table>`;
}
