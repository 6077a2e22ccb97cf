// A hint in words.
import type { Hint } from "#player";
import { formatInteger } from "../ui/format";

const RANKS = ["1st", "2nd", "3rd", "4th"];

export interface Rating {
  /** Short enough for a button. */
  text: string;
  spoken: string;
  isBest: boolean;
}

/** Rounding never makes a chance look certain or impossible. */
export function formatPercent(chance: number, decimals = 0): string {
  if (chance === 0 || chance > 0.999999) return `${Math.round(100 * chance)}%`;
  const least = 10 ** -decimals;
  return 100 * chance < least / 2 ? `<${least}%` : `${Math.min(100 - least, 100 * chance).toFixed(decimals)}%`;
}

export function formatPoints(points: number): string {
  return points < 1000 ? points.toFixed(1) : formatInteger(Math.round(points));
}

export function rate({ measure, moves }: Hint, direction: string): Rating {
  const index = moves.findIndex((move) => move.direction === direction);
  const [value, rank = "", isBest] = [moves[index]?.value, RANKS[index], index === 0];
  if (value === undefined) return { text: "–", spoken: "moves nothing", isBest };
  if (measure.kind !== "risk") {
    const text = measure.kind === "points" ? formatPoints(value) : formatPercent(value, 1);
    return { text, spoken: `${text} ${"tile" in measure ? `chance of ${measure.tile}` : "points to expect"}`, isBest };
  }
  if (value === 0) return { text: rank, spoken: `ranks ${rank}`, isBest };
  const spoken = `ranks ${rank}, with a ${formatPercent(value)} risk of losing within ${measure.moves} moves`;
  return { text: `${rank} ${formatPercent(value)}`, spoken, isBest };
}

/** What the ratings on the buttons mean. */
export function keyTo({ measure, moves }: Hint): string {
  if (measure.kind === "points") return "Exact points to come, on average.";
  if (measure.kind === "chance") return `The exact chance of making ${measure.tile}.`;
  const isRisky = moves.some(({ value }) => value > 0);
  return isRisky
    ? `Estimated rank, and the risk of losing within ${measure.moves} moves.`
    : "The ranks are an estimate.";
}
