/** 64 random bits in base 36. `crypto.randomUUID` is missing on a page that is not secure. */
export function randomId(): string {
  return (crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n).toString(36);
}
