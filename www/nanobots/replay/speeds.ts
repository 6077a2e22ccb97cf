import { formatInteger } from "../../ui/format";

export interface Speed {
  stepsPerSecond: number;
  title: string;
}

const RATES = [1, 4, 15, 60, 250, 1000, 4000, 15_000, 60_000, 250_000];
const DEFAULT_SECONDS = 20;
const MIN_SECONDS = 5;

/** From one step a second up to the whole run in five seconds. The `current` rate is kept even if it is too fast. */
export function speedsFor(steps: number, current: number): Speed[] {
  const timed = [DEFAULT_SECONDS, MIN_SECONDS]
    .map((seconds) => ({ stepsPerSecond: steps / seconds, title: `In ${seconds} s` }))
    .filter((speed) => speed.stepsPerSecond > 1);
  const rates = RATES.filter((rate) => rate === 1 || rate === current || rate < steps / DEFAULT_SECONDS);
  // The `speed` attribute can give any rate.
  if (!rates.includes(current) && !timed.some((speed) => speed.stepsPerSecond === current)) rates.push(current);
  const titled = rates.map((rate) => ({
    stepsPerSecond: rate,
    title: `${formatInteger(Number(rate.toPrecision(3)))} / s`,
  }));
  return [...titled, ...timed].sort((a, b) => a.stepsPerSecond - b.stepsPerSecond);
}

/** Plays the longest lane in the default time, but slows down so that the shortest takes at least the minimum. */
export function defaultSpeed(steps: number[]): number {
  const speed = Math.max(1, Math.max(...steps) / DEFAULT_SECONDS);
  const fastest = Math.min(...steps) / MIN_SECONDS;
  return speed <= fastest ? speed : (RATES.filter((rate) => rate <= fastest).at(-1) ?? 1);
}
