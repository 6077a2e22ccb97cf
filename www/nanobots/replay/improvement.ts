import { html, nothing, type TemplateResult } from "lit-html";
import { button, iconButton } from "../../ui/controls";
import { formatCount, formatInteger } from "../../ui/format";
import type { Improver } from "../runs/improver";

/** The progress of a search, and the offer of what it found. */
export function improvementPill(improver: Improver): TemplateResult | typeof nothing {
  if (!improver.current) return nothing;
  const { energies, workers, best } = improver.current;
  const [first = 0, last = 0] = [energies[0], energies.at(-1)];
  const stairs = energies.map(
    (energy, index) => `V${(24 * (first - energy)) / (first - last || 1)}H${(64 * (index + 1)) / energies.length}`,
  );
  const heading =
    workers > 0 ? `Searching in ${formatCount(workers, "worker")}` : best ? "A cheaper plan" : "Nothing cheaper found";
  return html`<div class="working improving" data-overlay>
    ${best ? html`<svg class="falling" viewBox="0 0 64 24" preserveAspectRatio="none" aria-hidden="true"><path d="M0 0${stairs.join("")}" /></svg>` : nothing}
    <span role="status"
      ><small>${heading}</small
      ><b>${formatInteger(last)}</b>
      ${best ? html`<span class="good">−${(100 * (1 - last / first)).toFixed(1)}%</span>` : nothing}</span
    >
    ${workers > 0 || best ? button(workers > 0 ? "Stop and keep the best" : "Keep it", () => improver.keep(), { text: workers > 0 ? "Stop and keep" : undefined, isPrimary: Boolean(best) }) : nothing}
    ${workers > 0 ? nothing : iconButton("close", "Close", () => improver.cancel())}
  </div>`;
}
