// Keeps the site's address in step with its figures, so that a reload, a bookmark and Back all work.
import { linkName, linkPart, readFragment } from "../state/fragment";
import type { CubelabElement } from "../types";

type Figure = HTMLElement & CubelabElement;
type State = Record<string, string>;

/** Safari allows a hundred changes of address in thirty seconds. */
const PAUSE_MS = 400;
/** These change too often for each value to be a stop on the way back. */
const FLEETING = ["step", "layer", "autoplay", "camera", "start", "jumps", "cells"];

const figures = [...document.querySelectorAll<Figure>("cubelab-expogo, cubelab-tiles, cubelab-nanobots")];
/** Those that differ from their markup, the latest last. */
let changed = fromAddress();
/** What the reader last did something to, and how it stood before. Each such act adds at most one stop. */
let act: { figure: Figure; before: State | undefined } | undefined;
let timer: number | undefined;

function fromAddress(): Map<string, State> {
  const present = (changes: Map<string, string | null>): State =>
    Object.fromEntries(
      [...changes].filter((entry): entry is [string, string] => entry[0] !== "v" && entry[1] !== null),
    );
  const whole = [...readFragment(location.hash)].filter(([, changes]) => changes.has("v"));
  return new Map(whole.map(([name, changes]) => [name, present(changes)]));
}

function differ(a: State, b: State, ignored: string[]): boolean {
  return Object.keys({ ...a, ...b }).some((name) => a[name] !== b[name] && !ignored.includes(name));
}

function write(): void {
  clearTimeout(timer);
  timer = undefined;
  if (!act) return;
  const { figure, before } = act;
  const [name, { state }] = [linkName(figure), figure];
  if (before && !differ(before, state, [])) return;
  const isStop = before && differ(before, state, FLEETING);
  if (isStop) history.replaceState([...changed], "");
  changed.delete(name);
  changed.set(name, state);
  const address = `#${[...changed].map(([name, state]) => linkPart(name, state)).join("&")}`;
  history[isStop ? "pushState" : "replaceState"]([...changed], "", address);
  if (isStop) act.before = undefined;
}

function markupOf(figure: Figure): State {
  const { observedAttributes } = figure.constructor as unknown as { observedAttributes: string[] };
  const names = observedAttributes.filter((name) => figure.hasAttribute(name));
  return Object.fromEntries(names.map((name) => [name, figure.getAttribute(name) ?? ""]));
}

for (const figure of figures) {
  const begin = (): void => {
    if (timer !== undefined && act?.figure === figure && act.before) return;
    if (timer !== undefined) write();
    act = { figure, before: figure.state };
  };
  const notice = (): void => {
    if (act?.figure === figure) timer ??= setTimeout(write, PAUSE_MS);
  };
  for (const type of ["pointerdown", "keydown", "drop"]) figure.addEventListener(type, begin, { capture: true });
  // A finger that only scrolls past has done nothing.
  figure.addEventListener("pointercancel", () => (act = undefined));
  for (const type of ["change", "camerachange"]) figure.addEventListener(type, notice);
}

// The figures that the address names see to themselves.
addEventListener("popstate", ({ state }: PopStateEvent) => {
  const named = readFragment(location.hash);
  const then = Array.isArray(state) ? new Map(state as [string, State][]) : new Map([...changed, ...fromAddress()]);
  act = undefined;
  for (const figure of figures) {
    const name = linkName(figure);
    const [now, wanted] = [changed.get(name), then.get(name)];
    if (!named.has(name) && JSON.stringify(now) !== JSON.stringify(wanted)) figure.state = wanted ?? markupOf(figure);
  }
  changed = then;
});
