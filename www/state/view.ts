// A view is all that a figure shows apart from the reader's work, which it only points at. It is what the site's
// address holds, and what a figure is restored from.
import { overridesOf, sourceOf } from "../attributes/overrides";
import type { AttributeTable } from "../attributes/table";

/**
 * Attribute texts by name, and two other entries. `work` is the id of the work on show, if the attributes do not
 * identify it. The last is `v` for a visit to someone's link, or `view` for the reader's own, with the version.
 */
export type View = Record<string, string>;

export const LINK_VERSION = "1";
export const VIEW_KEYS = ["work", "v", "view"];

/** Reads or sets an element's view. Setting `undefined` starts it again as on a plain page. It is not public. */
export const VIEW = Symbol.for("cubelab.view");

export interface Viewable extends HTMLElement {
  /** `undefined` while the figure is loading. */
  [VIEW]: View | undefined;
}

export function isWholeView(names: { has: (name: string) => boolean }): boolean {
  return names.has("v") || names.has("view");
}

export function changedNames(a: View, b: View): string[] {
  return Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]);
}

/** Overrides every attribute. What the view leaves out is absent, but for the author's starting point for work. */
export function overrideWithView(host: HTMLElement, table: AttributeTable, view: View): void {
  const [overrides, isVisit] = [overridesOf(host), "v" in view];
  for (const [name, { startsWork }] of Object.entries(table)) {
    const text = view[name];
    if (text === undefined && startsWork && !isVisit) overrides.delete(name);
    else overrides.set(name, text ?? null);
  }
  Object.assign(sourceOf(host), {
    kind: "view",
    hasView: true,
    isVisit,
    isResumed: false,
    work: view.work,
    linked: [],
  });
}
