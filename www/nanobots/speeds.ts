import { grouped } from "../ui/controls";

export interface Speed {
  stepsPerSecond: number;
  title: string;
}

const RATES = [1, 4, 15, 60, 250, 1000, 4000, 15_000, 60_000, 250_000];
const USUAL_SECONDS = 20;
const LEAST_SECONDS = 5;

/** From one step a second up to the whole run in five seconds. */
export function speedsFor(steps: number): Speed[] {
  const timed = [USUAL_SECONDS, LEAST_SECONDS]
    .map((seconds) => ({ stepsPerSecond: steps / seconds, title: `All in ${seconds} s` }))
    .filter((speed) => speed.stepsPerSecond > 1);
  const rates = RATES.filter((rate) => rate === 1 || rate < steps / USUAL_SECONDS);
  return [...rates.map((rate) => ({ stepsPerSecond: rate, title: `${grouped(rate)} / s` })), ...timed];
}

export function usualSpeed(steps: number): number {
  return Math.max(1, steps / USUAL_SECONDS);
}
