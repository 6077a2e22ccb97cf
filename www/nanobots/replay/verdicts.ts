// The results of checking the traces, in words.
import { formatCount, formatInteger } from "../../ui/format";
import type { Lane } from "../runs/lane";
import type { Run } from "../runs/run";

function withWarning({ nameWarning }: Lane, verdict: string): string {
  return nameWarning ? `${verdict}\n${nameWarning}.` : verdict;
}

/** Empty if every trace is valid. */
export function faultsOf(run: Run): string {
  return run.lanes
    .flatMap((lane) => (lane.fault ? withWarning(lane, `${lane.title}: ${lane.fault.message}`) : []))
    .join("\n");
}

/** Of the valid traces that came from files. */
export function successesOf(run: Run): string {
  const success = (lane: Lane): string =>
    withWarning(
      lane,
      `${lane.title} is valid: ${formatInteger(lane.totalEnergy ?? 0)} energy in ${formatCount(lane.steps, "step")}.`,
    );
  return run.lanes.flatMap((lane) => (lane.totalEnergy && lane.label.kind === "file" ? success(lane) : [])).join("\n");
}
