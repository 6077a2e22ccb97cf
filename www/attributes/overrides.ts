// An attribute's text comes from the markup, unless a link, `show()` or a view overrides it.

/** Attribute texts by name. `null` means that the attribute is absent. */
export type AttributeChanges = Map<string, string | null>;

/** Registered symbols, since the loader and the exhibits are bundled separately and each has a copy of this file. */
const OVERRIDES = Symbol.for("cubelab.overrides");
const SOURCE = Symbol.for("cubelab.source");

export function overridesOf(host: HTMLElement & { [OVERRIDES]?: AttributeChanges }): AttributeChanges {
  return (host[OVERRIDES] ??= new Map<string, string | null>());
}

/** What last set a figure's attributes. */
export interface Source {
  /** `script` is any change to only some of them, even by a link in the prose. */
  kind: "page" | "view" | "script";
  /** Whether some overrides still come from a view. */
  hasView: boolean;
  /** Whether the figure shows someone's link in place of the reader's own work. */
  isVisit: boolean;
  /** Whether a plain page has opened with the reader's work in place of what its markup says. */
  isResumed: boolean;
  /** The id of the work that the view points at. */
  work: string | undefined;
  /** The attributes whose values come from a link, which anyone may have written. */
  linked: readonly string[];
  /** Whether the figure should move to its next state, instead of jumping there. */
  isSmooth?: boolean;
}

const NO_VIEW = { hasView: false, isVisit: false, isResumed: false, work: undefined, linked: [] };

export function sourceOf(host: HTMLElement & { [SOURCE]?: Source }): Source {
  return (host[SOURCE] ??= { kind: "page", ...NO_VIEW });
}

/** Goes back to the markup for the attributes `names`, and forgets any view. */
export function dropOverrides(host: HTMLElement, names: readonly string[]): void {
  for (const name of names) overridesOf(host).delete(name);
  Object.assign(sourceOf(host), NO_VIEW);
}

/** Like `getAttribute`, with the overrides applied. */
export function rawAttribute(host: HTMLElement, name: string): string | null {
  const override = overridesOf(host).get(name);
  return override === undefined ? host.getAttribute(name) : override;
}

/** Those of the attributes `names` that the markup has, without any override. */
export function markupOf(host: HTMLElement, names: string[]): Record<string, string> {
  const given = names.filter((name) => host.hasAttribute(name));
  return Object.fromEntries(given.map((name) => [name, host.getAttribute(name)?.trim() ?? ""]));
}

/** The trimmed text, or `undefined` if the attribute is absent or blank. */
export function attributeText(host: HTMLElement, name: string): string | undefined {
  return rawAttribute(host, name)?.trim() || undefined;
}
