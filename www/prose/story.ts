// `<cubelab-story>`: passages that scroll past a pinned figure, each with a state for it.
import { sourceOf } from "../attributes/overrides";
import { FIGURE_SELECTOR } from "../attributes/registry";
import { fromParameter } from "../state/fragment";
import type { ProseTarget } from "../state/values";
import { setAttributes } from "../support/dom";
import { freshRoot, make, showMistake } from "./figure";

type State = Record<string, string | null>;

/** These are sent with every passage, since a new game or target resets them, and the reader may have moved them. */
const RESENT = ["step", "camera", "autoplay"];
/** These belong to the words of one passage. */
const UNCARRIED = ["autoplay", "highlight"];
/** How far down the room for text a passage takes over. */
const READING_LINE = 0.55;

function ownState(passage: HTMLElement): State {
  const parameters = [...new URLSearchParams(passage.dataset.state?.trim())];
  return Object.fromEntries(parameters.map(([name, value]) => [name.trim(), fromParameter(value)]));
}

/** A passage has its own state on top of those before it, so that it looks the same from either direction. */
function stateAt(figure: HTMLElement, passages: HTMLElement[], index: number): State {
  const states = passages.map(ownState);
  const markup = Object.fromEntries(states.flatMap(Object.keys).map((name) => [name, figure.getAttribute(name)]));
  const before = states.slice(0, index).flatMap((state) => Object.entries(state));
  return { ...markup, ...Object.fromEntries(before.filter(([name]) => !UNCARRIED.includes(name))), ...states[index] };
}

export function story(host: HTMLElement, signal: AbortSignal): void {
  const [pinned, text] = [make("slot", "pinned"), make("slot", "passages")];
  pinned.name = "figure";
  freshRoot(host).append(make("div", "story", pinned, text));
  let current: { passage: HTMLElement; state: State } | undefined;
  let frame: number | undefined;

  const update = (): void => {
    frame = undefined;
    const figure = host.querySelector<ProseTarget>(FIGURE_SELECTOR);
    const passages = [...host.querySelectorAll<HTMLElement>("[data-state]")];
    // Markdown may have wrapped the figure in a paragraph.
    const holder = [...host.children].find((child) => child.contains(figure));
    showMistake(host, holder ? undefined : "a story needs a figure");
    if (!figure || !holder) return;
    if (holder.slot !== pinned.name) holder.slot = pinned.name;
    const [box, column] = [pinned.getBoundingClientRect(), text.getBoundingClientRect()];
    if (column.bottom <= 0 || box.top > 2 * innerHeight) return;
    const top = box.left < column.right && column.left < box.right ? Math.min(box.height, innerHeight) : 0;
    const tops = passages.map((passage) => passage.getBoundingClientRect().top);
    // At the top of a page several passages may start above the line, and each must still have its turn.
    const reach = host.getBoundingClientRect().top < 0 ? Infinity : (tops[0] ?? 0) + 2 * scrollY;
    const line = Math.min(reach, top + READING_LINE * (innerHeight - top));
    const index = Math.max(
      0,
      tops.findLastIndex((passageTop) => passageTop < line),
    );
    const [passage, before] = [passages[index], current];
    if (!passage || passage === before?.passage) return;
    current = { passage, state: stateAt(figure, passages, index) };
    for (const other of passages) setAttributes(other, { "aria-current": other === passage ? "step" : undefined });
    // A link to the figure is shown until the reader scrolls on.
    if (!before && sourceOf(figure).isVisit) return;
    const isNew = ([name, value]: [string, string | null]): boolean =>
      RESENT.includes(name) ||
      sourceOf(figure).hasView ||
      value !== (before ? before.state[name] : figure.getAttribute(name));
    sourceOf(figure).isSmooth = before !== undefined;
    void figure.show(Object.fromEntries(Object.entries(current.state).filter(isNew)));
  };

  const updateSoon = (): void => void (frame ??= requestAnimationFrame(update));
  const children = new MutationObserver(updateSoon);
  children.observe(host, { childList: true });
  // Capturing also hears a scrolling box that the story is in.
  addEventListener("scroll", updateSoon, { capture: true, passive: true, signal });
  addEventListener("resize", updateSoon, { signal });
  signal.addEventListener("abort", () => {
    children.disconnect();
    cancelAnimationFrame(frame ?? 0);
  });
  update();
}
