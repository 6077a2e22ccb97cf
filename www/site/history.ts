// Keeps the site's address in step with its figures, so that a reload, a bookmark and Back all work.
import { allAttributeNames } from "../attributes/presentation";
import { exhibitNameOf, EXHIBITS, FIGURE_SELECTOR } from "../attributes/registry";
import type { AttributeTable } from "../attributes/table";
import { linkName, linkPart, readFragment } from "../state/fragment";
import type { CubelabElement } from "../types";

type Figure = HTMLElement & CubelabElement;
type State = Record<string, string>;

/** Safari allows a hundred changes of address in thirty seconds. */
const PAUSE_MS = 400;

const figures = [...document.querySelectorAll<Figure>(FIGURE_SELECTOR)];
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

function tableOf(figure: Figure): AttributeTable {
  return EXHIBITS[exhibitNameOf(figure)].attributes;
}

function changedNames(a: State, b: State): string[] {
  return Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]);
}

function write(): void {
  clearTimeout(timer);
  timer = undefined;
  if (!act) return;
  const { figure, before } = act;
  const [name, { state }] = [linkName(figure), figure];
  const changes = before && changedNames(before, state);
  if (changes?.length === 0) return;
  const isStop = changes?.some((attribute) => !tableOf(figure)[attribute]?.skipsHistory);
  if (isStop) history.replaceState([...changed], "");
  changed.delete(name);
  changed.set(name, state);
  const address = `#${[...changed].map(([name, state]) => linkPart(name, state)).join("&")}`;
  history[isStop ? "pushState" : "replaceState"]([...changed], "", address);
  if (isStop) act.before = undefined;
}

function markupOf(figure: Figure): State {
  const names = allAttributeNames(tableOf(figure)).filter((name) => figure.hasAttribute(name));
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
