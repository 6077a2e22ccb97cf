// An attribute's text comes from the markup, unless a link, `show()` or a restored snapshot overrides it.

/** Attribute texts by name. `null` means that the attribute is absent. */
export type AttributeChanges = Map<string, string | null>;

/** A registered symbol, since the loader and the exhibits are bundled separately and each has a copy of this file. */
const OVERRIDES = Symbol.for("cubelab.overrides");

export function overridesOf(host: HTMLElement & { [OVERRIDES]?: AttributeChanges }): AttributeChanges {
  return (host[OVERRIDES] ??= new Map<string, string | null>());
}

/** Like `getAttribute`, with the overrides applied. */
export function rawAttribute(host: HTMLElement, name: string): string | null {
  const override = overridesOf(host).get(name);
  return override === undefined ? host.getAttribute(name) : override;
}

/** The trimmed text, or `undefined` if the attribute is absent or blank. */
export function attributeText(host: HTMLElement, name: string): string | undefined {
  return rawAttribute(host, name)?.trim() || undefined;
}
