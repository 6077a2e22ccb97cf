// Mirrors the figures' views in the site's URL and history, so that a reload, a bookmark and Back all work.
// A view only points at the reader's work, so no entry of the history can bring back an older copy of it.
import { exhibitNameOf, EXHIBITS, FIGURE_SELECTOR } from "../attributes/registry";
import type { AttributeTable } from "../attributes/table";
import { linkName, linkPart } from "../state/fragment";
import { linkedChanges } from "../state/linked-changes";
import { changedNames, VIEW, type View, type Viewable } from "../state/view";
import type { CubelabElement } from "../types";

type Figure = Viewable & CubelabElement;

/** The state of each entry of the history: the views of the figures that have been used, by link name. */
type Entry = [name: string, view: View][];

/** Safari allows a hundred updates of the history in thirty seconds, so not every change can be written at once. */
const WINDOW_MS = 30_000;
const MAX_PROMPT_WRITES = 50;
const DELAY_MS = 700;

const figures = [...document.querySelectorAll<Figure>(FIGURE_SELECTOR)].filter((figure) => !figure.inert);
/** The figures that a reader or a link has changed, with the latest last, and their views in the current entry. */
const used = new Map<Figure, View | undefined>();
/** What the reader is doing. It adds at most one entry to the history. */
let interaction: { figure: Figure; before: View | undefined; isTyping: boolean; hasEntry: boolean } | undefined;
let writeTimes: number[] = [];
let timer: number | undefined;

function historyRule(figure: Figure, name: string): AttributeTable[string]["history"] {
  return (EXHIBITS[exhibitNameOf(figure)].attributes as AttributeTable)[name]?.history;
}

function entry(): Entry {
  return [...used].flatMap(([figure, view]): Entry => (view ? [[linkName(figure), view]] : []));
}

function fragment(): string {
  return `#${entry()
    .map(([name, view]) => linkPart(name, view))
    .join("&")}`;
}

function write(): void {
  clearTimeout(timer);
  timer = undefined;
  const view = interaction?.figure[VIEW];
  if (!interaction || !view) return;
  const { figure, before = view, isTyping } = interaction;
  const changes = changedNames(before, view);
  if (changes.length === 0) return;
  const isStop = (name: string): boolean => [undefined, isTyping && "typed"].includes(historyRule(figure, name));
  const isNewEntry = !interaction.hasEntry && changes.some(isStop);
  for (const [other, known] of used) used.set(other, other[VIEW] ?? known);
  used.delete(figure);
  if (isNewEntry) {
    used.set(figure, before);
    // A link in the prose names only some attributes, and a visit's link has just been taken out of the URL.
    history.replaceState(entry(), "", linkedChanges(figure) || "v" in before ? fragment() : undefined);
  }
  used.set(figure, view);
  history[isNewEntry ? "pushState" : "replaceState"](entry(), "", fragment());
  interaction = { ...interaction, before: view, hasEntry: interaction.hasEntry || isNewEntry };
  writeTimes.push(performance.now());
}

function onChange(figure: Figure): void {
  if (interaction?.figure !== figure) return;
  const view = figure[VIEW];
  if (!view) {
    void figure.ready.then(() => figure[VIEW] && onChange(figure));
    return;
  }
  const changes = changedNames(interaction.before ?? view, view);
  writeTimes = writeTimes.filter((time) => time > performance.now() - WINDOW_MS);
  const isPrompt = changes.some((name) => historyRule(figure, name) !== "continuous");
  if (isPrompt && writeTimes.length < MAX_PROMPT_WRITES) write();
  else if (changes.length > 0) timer ??= setTimeout(write, DELAY_MS);
}

function begin(figure: Figure, event: Event): void {
  if (timer !== undefined && interaction?.figure !== figure) write();
  const isPending = interaction?.figure === figure && (timer !== undefined || !figure[VIEW]);
  const isTyping = event.composedPath()[0] instanceof HTMLInputElement;
  interaction = { figure, before: isPending ? interaction?.before : (figure[VIEW] ?? {}), isTyping, hasEntry: false };
}

/** Shows an entry of the history. Figures that the fragment names follow it by themselves. */
function enter(state: unknown): void {
  clearTimeout(timer);
  timer = interaction = undefined;
  // An entry with no state is new: the reader has followed a link, and the figures that it does not name stay.
  const views = new Map(Array.isArray(state) ? (state as Entry) : entry());
  for (const figure of figures) {
    const view = views.get(linkName(figure));
    if (linkedChanges(figure)) {
      used.set(figure, undefined);
    } else if (Array.isArray(state) && (view || used.has(figure))) {
      figure[VIEW] = view;
      if (view) used.set(figure, view);
      else used.delete(figure);
    }
  }
  history.replaceState(entry(), "");
}

for (const figure of figures) {
  for (const type of ["pointerdown", "keydown", "click", "input", "drop"])
    figure.addEventListener(type, (event) => begin(figure, event), { capture: true });
  // A touch that turns into a scroll is not an interaction.
  figure.addEventListener("pointercancel", () => (interaction = undefined));
  // The microtask lets the figure finish a change that it reports in several steps.
  for (const type of ["change", "camerachange"])
    figure.addEventListener(type, () => queueMicrotask(() => onChange(figure)));
}

// In Chromium, an entry that is added once a reload has begun leaves Back stuck.
addEventListener("beforeunload", () => (interaction = undefined));
addEventListener("popstate", ({ state }) => enter(state));
enter(history.state);
