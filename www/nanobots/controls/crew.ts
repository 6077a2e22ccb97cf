// The controls for how many bots there are, and how they share the work.
import { crewRange } from "#nanobots";
import type { Plan } from "#solver";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, dropdown, slider } from "../../ui/controls";
import { formatCount } from "../../ui/format";
import type { Lane } from "../runs/lane";
import type { RunStore } from "../runs/store";

const SHARDINGS = { angled: "Angled axis", vertical: "Vertical axis" };

/** A Worms plan has a bot for each shard. */
function crewOf(lane: Lane | undefined): number | undefined {
  return lane?.overlays.get("shards")?.[1] ?? lane?.plan?.maxBots;
}

export function crewControl(runs: RunStore, lane: Lane | undefined): TemplateResult {
  const { crew } = runs.settings;
  const shown = crew ?? crewOf(lane);
  return html`<div class="amount">
    <span>Bots <b>${shown}</b></span>
    ${slider("Number of bots", crewRange(), shown ?? crewRange()[1], (crew) => runs.replan({ crew }))}
    ${button("Auto: let the planner choose", () => runs.replan({ crew: crew ? undefined : shown }), { text: "Auto", isPressed: !crew })}
  </div>`;
}

export function shardingControl(runs: RunStore): TemplateResult {
  return dropdown("Sharding", SHARDINGS, runs.settings.sharding ?? "angled", (sharding) => runs.replan({ sharding }));
}

/** The energy that Worms expects of each number of bots, on a log scale, and what its plan really spends. */
export function energyCurve(runs: RunStore, lane: Lane | undefined): TemplateResult | typeof nothing {
  // The curve stays while the next plan is made, so that the controls below it keep still.
  const plan = lane?.plan ?? lastPlans.get(runs);
  if (!plan || plan.predictions.length < 2) return nothing;
  lastPlans.set(runs, plan);
  const { predictions, energy } = plan;
  const [low, high] = [Math.min(energy, ...predictions), Math.max(energy, ...predictions)];
  const x = (bots: number): number => 3 + (94 * (bots - 1)) / (predictions.length - 1);
  const y = (energy: number): number => 88 - (76 * Math.log(energy / low)) / (Math.log(high / low) || 1);
  const cheapest = predictions.indexOf(Math.min(...predictions)) + 1;
  const bots = crewOf(lane);
  const pick = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const share = Math.max(0, Math.min(1, ((100 * (clientX - left)) / width - 3) / 94));
    runs.replan({ crew: 1 + Math.round(share * (predictions.length - 1)) });
  };
  return html`<div class="curve">
    <svg
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      role="img"
      aria-label="Predicted energy by number of bots: least with ${cheapest}"
      @click=${pick}
    >
      <path class="least" d="M${x(cheapest)} 0V100" />
      <path d="M${predictions.map((energy, index) => `${x(index + 1)} ${y(energy)}`).join("L")}" />
      <path class="actual" d=${bots ? `M${x(bots)} ${y(energy)}h0` : ""} />
    </svg>
    <span>Predicted energy: least with ${formatCount(cheapest, "bot")}</span><span class="dot">● this plan</span>
  </div>`;
}

const lastPlans = new WeakMap<RunStore, Plan>();
