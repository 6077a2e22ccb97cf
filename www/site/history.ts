// Keeps the site's URL in step with its figures, so that a reload, a bookmark and Back all work.
import { allAttributeNames } from "../attributes/presentation";
import { exhibitNameOf, EXHIBITS, FIGURE_SELECTOR } from "../attributes/registry";
import type { AttributeTable } from "../attributes/table";
import { linkName, linkPart, readFragment } from "../state/fragment";
import type { CubelabElement } from "../types";

type Figure = HTMLElement & CubelabElement;
type State = Record<string, string>;

/** Safari allows a hundred history updates in thirty seconds. */
const WRITE_DELAY_MS = 400;

const figures = [...document.querySelectorAll<Figure>(FIGURE_SELECTOR)];
/** The states of the figures that differ from their markup, by link name, with the latest last. */
let changed = statesInUrl();
/** The figure that the reader last used, and its state before that. One interaction adds at most one history entry. */
let interaction: { figure: Figure; before: State | undefined } | undefined;
let timer: number | undefined;

function statesInUrl(): Map<string, State> {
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
  if (!interaction) return;
  const { figure, before } = interaction;
  const [name, { state }] = [linkName(figure), figure];
  const changes = before && changedNames(before, state);
  if (changes?.length === 0) return;
  const isNewEntry = changes?.some((attribute) => !tableOf(figure)[attribute]?.skipsHistory);
  if (isNewEntry) history.replaceState([...changed], "");
  changed.delete(name);
  changed.set(name, state);
  const fragment = `#${[...changed].map(([name, state]) => linkPart(name, state)).join("&")}`;
  history[isNewEntry ? "pushState" : "replaceState"]([...changed], "", fragment);
  if (isNewEntry) interaction.before = undefined;
}

function markupOf(figure: Figure): State {
  const names = allAttributeNames(tableOf(figure)).filter((name) => figure.hasAttribute(name));
  return Object.fromEntries(names.map((name) => [name, figure.getAttribute(name) ?? ""]));
}

for (const figure of figures) {
  const begin = (): void => {
    if (timer !== undefined && interaction?.figure === figure && interaction.before) return;
    if (timer !== undefined) write();
    interaction = { figure, before: figure.state };
  };
  const scheduleWrite = (): void => {
    if (interaction?.figure === figure) timer ??= setTimeout(write, WRITE_DELAY_MS);
  };
  for (const type of ["pointerdown", "keydown", "drop"]) figure.addEventListener(type, begin, { capture: true });
  // A touch that turns into a scroll is not an interaction.
  figure.addEventListener("pointercancel", () => (interaction = undefined));
  for (const type of ["change", "camerachange"]) figure.addEventListener(type, scheduleWrite);
}

// Figures that the fragment names follow it by themselves. This restores the others.
addEventListener("popstate", ({ state }: PopStateEvent) => {
  const named = readFragment(location.hash);
  const restored = Array.isArray(state) ? new Map(state as [string, State][]) : new Map([...changed, ...statesInUrl()]);
  interaction = undefined;
  for (const figure of figures) {
    const name = linkName(figure);
    const [now, wanted] = [changed.get(name), restored.get(name)];
    if (!named.has(name) && JSON.stringify(now) !== JSON.stringify(wanted)) figure.state = wanted ?? markupOf(figure);
  }
  changed = restored;
});
