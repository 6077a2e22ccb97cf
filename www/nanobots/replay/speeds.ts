import { formatInteger } from "../../ui/format";

export interface Speed {
  stepsPerSecond: number;
  title: string;
}

const RATES = [1, 4, 15, 60, 250, 1000, 4000, 15_000, 60_000, 250_000];
const USUAL_SECONDS = 20;
const LEAST_SECONDS = 5;

/** From one step a second up to the whole run in five seconds. The `current` rate is kept even if it is too fast. */
export function speedsFor(steps: number, current: number): Speed[] {
  const timed = [USUAL_SECONDS, LEAST_SECONDS]
    .map((seconds) => ({ stepsPerSecond: steps / seconds, title: `In ${seconds} s` }))
    .filter((speed) => speed.stepsPerSecond > 1);
  const rates = RATES.filter((rate) => rate === 1 || rate === current || rate < steps / USUAL_SECONDS);
  return [...rates.map((rate) => ({ stepsPerSecond: rate, title: `${formatInteger(rate)} / s` })), ...timed];
}

/** Suits the longest of the lanes' steps, unless the shortest would then be over before it was seen. */
export function usualSpeed(steps: number[]): number {
  const speed = Math.max(1, Math.max(...steps) / USUAL_SECONDS);
  const most = Math.min(...steps) / LEAST_SECONDS;
  return speed <= most ? speed : (RATES.filter((rate) => rate <= most).at(-1) ?? 1);
}
