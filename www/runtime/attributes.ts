/** A file that an attribute names. `url` is absent if the reader opened or made it. */
export interface Attached {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  url?: string;
}

/** The attributes that would show a figure as it now is. `""` is one that is merely present. */
export type State = Record<string, string | Attached | undefined>;

/** Stand-ins for a figure's attributes, from a link or from before it was removed. `null` hides one. */
export const overrides = new WeakMap<HTMLElement, Map<string, string | null>>();

function rawAttribute(host: HTMLElement, name: string): string | null {
  const override = overrides.get(host)?.get(name);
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

/** Throws unless the attribute is absent or a whole number. */
export function wholeNumberOf(host: HTMLElement, name: string): number | undefined {
  const value = attributeOf(host, name);
  if (value && !/^\d+$/.test(value)) throw new Error(`${name}="${value}": expected a whole number, 0 or more`);
  return value ? Number(value) : undefined;
}
