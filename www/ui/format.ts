const INTEGERS = new Intl.NumberFormat("en");

/** With thousands separators. A string must be a whole number. */
export function formatInteger(value: number | bigint | string): string {
  return INTEGERS.format(typeof value === "string" ? BigInt(value) : value);
}

/** Like `formatInteger`, but in scientific notation beyond 21 digits. */
export function formatBigInteger(digits: string): string {
  return digits.length <= 21
    ? formatInteger(digits)
    : `${digits.slice(0, 1)}.${digits.slice(1, 3)}… × 10^${digits.length - 1}`;
}

/** Such as "1 bot" or "1,000 bots". */
export function formatCount(count: number, noun: string): string {
  return `${formatInteger(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A ratio above 1, as "12.3× as much", or as "0.04% more" where that would round to nearly 1×. */
export function formatExcess(ratio: number): string {
  const [value, unit] = ratio < 2 ? [100 * (ratio - 1), "% more"] : [ratio, "× as much"];
  return value.toLocaleString("en", { maximumSignificantDigits: 3 }) + unit;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
