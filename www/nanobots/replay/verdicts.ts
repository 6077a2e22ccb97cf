// What the simulator made of the traces, in words.
import { formatCount, formatInteger } from "../../ui/format";
import type { Lane } from "../runs/lane";
import type { Run } from "../runs/run";

function doubted(run: Run, lane: Lane, verdict: string): string {
  const doubt = run.doubt(lane);
  return doubt ? `${verdict}\n${doubt}.` : verdict;
}

/** Empty if every trace is valid. */
export function faultsOf(run: Run): string {
  return run.lanes
    .flatMap((lane) => (lane.fault ? doubted(run, lane, `${lane.name}: ${lane.fault.message}`) : []))
    .join("\n");
}

/** Of the valid traces that came from files. */
export function successesOf(run: Run): string {
  const praise = (lane: Lane): string =>
    doubted(
      run,
      lane,
      `${lane.name} is valid: ${formatInteger(lane.totalEnergy ?? 0)} energy in ${formatCount(lane.steps, "step")}.`,
    );
  return run.lanes.flatMap((lane) => (lane.totalEnergy && !lane.plan ? praise(lane) : [])).join("\n");
}
