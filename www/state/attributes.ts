import type { Attached } from "../files/attached";
import type { Changes } from "./fragment";

/** The attributes that say how a figure is presented, and not what it shows. */
export const PRESENTATION = ["alt", "controls", "loading", "poster", "theme"];

/** The attributes that would show a figure as it now is. `""` is one that is merely present. */
export type State = Record<string, string | Attached | undefined>;

/** The loader and the exhibits are bundled apart, and each has a copy of this file. */
const OVERRIDES = Symbol.for("cubelab.overrides");

/** Stand-ins for a figure's attributes, from a link, a script, or before it was removed. `null` hides one. */
export function overridesOf(host: HTMLElement & { [OVERRIDES]?: Changes }): Changes {
  return (host[OVERRIDES] ??= new Map<string, string | null>());
}

function rawAttribute(host: HTMLElement, name: string): string | null {
  const override = overridesOf(host).get(name);
  return override === undefined ? host.getAttribute(name) : override;
}

/** An attribute's trimmed value. One that is blank counts as absent. */
export function attributeOf(host: HTMLElement, name: string): string | undefined {
  return rawAttribute(host, name)?.trim() || undefined;
}

/** For an attribute that is on or off. */
export function isSet(host: HTMLElement, name: string): boolean {
  return rawAttribute(host, name) !== null;
}

/** The attribute's value, or `undefined` if it is absent. Throws unless it is one of `allowed`. */
export function oneOf<const Value extends string>(
  host: HTMLElement,
  name: string,
  allowed: readonly Value[],
): Value | undefined {
  const value = attributeOf(host, name)?.toLowerCase();
  const found = allowed.find((option) => option === value);
  if (value && !found) throw new Error(`${name}="${value}": use ${allowed.join(", ")}`);
  return found;
}

/** Throws unless the attribute is absent or a whole number. */
export function wholeNumberOf(host: HTMLElement, name: string): number | undefined {
  const value = attributeOf(host, name);
  if (value && !/^\d+$/.test(value)) throw new Error(`${name}="${value}": expected a whole number, 0 or more`);
  return value ? Number(value) : undefined;
}

export function numberWithin(host: HTMLElement, name: string, [least, most]: [number, number]): number | undefined {
  const value = wholeNumberOf(host, name);
  if (value !== undefined && (value < least || value > most)) {
    throw new Error(`${name}="${value}": use ${least} to ${most}`);
  }
  return value;
}

/** The words of an attribute that lists several, in lower case. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}
