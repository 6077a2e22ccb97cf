/** Whether `typed` is `name` with at most one letter wrong, missing or extra, or with two swapped. */
export function isTypoOf(typed: string, name: string): boolean {
  let at = 0;
  while (at < typed.length && typed[at] === name[at]) at++;
  const [a, b] = [typed.slice(at), name.slice(at)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  // A different first letter makes it a different word: `name` is not a typo of `game`. So does any change to `up`.
  return (
    at > 0 &&
    (name.length > 2 || typed === name) &&
    (isSwap || a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1))
  );
}

/** Throws if `typed` is none of the attributes `names`, but is a typo of one. */
export function checkForTypo(typed: string, names: readonly string[]): void {
  const meant = names.includes(typed) ? undefined : names.find((name) => isTypoOf(typed, name));
  if (meant) throw new Error(`There is no attribute "${typed}". Is it "${meant}"?`);
}
