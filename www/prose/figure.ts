// How an element in the prose finds its figure, and what both inline elements share.
import styles from "../../assets/styles/prose.css";
import { attributeText } from "../attributes/overrides";
import { FIGURE_SELECTOR } from "../attributes/registry";
import { POINT, type ProseTarget } from "../state/values";
import { adoptStyles } from "../support/styles";

/** The same as for a figure. */
const LOAD_MARGIN = "600px";

/** Empties and styles the element's shadow root, which it keeps when it is connected again. */
export function freshRoot(host: HTMLElement): ShadowRoot {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  adoptStyles(root, styles);
  root.replaceChildren();
  return root;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Tells the author of a mistake, where it is. Without a message it takes that back. */
export function showMistake(host: HTMLElement, message: string | undefined): void {
  host.shadowRoot?.querySelector(".mistake")?.remove();
  if (message) host.shadowRoot?.append(make("span", "mistake", ` [${message}]`));
}

/** The figure that `for` names, or else that of the story that the element is in. */
function figureOf(host: HTMLElement): ProseTarget | undefined {
  const id = host.getAttribute("for")?.trim();
  const root = host.getRootNode() as Document | ShadowRoot;
  const figure = id ? root.getElementById(id) : host.closest("cubelab-story")?.querySelector(FIGURE_SELECTOR);
  return figure?.matches(FIGURE_SELECTOR) ? (figure as ProseTarget) : undefined;
}

/**
 * Calls `connect` with the element's figure, and loads that figure as the element nears the screen. A script may add
 * the figure after the element, so it is looked for again then.
 */
export function withFigure(host: HTMLElement, signal: AbortSignal, connect: (figure: ProseTarget) => void): void {
  let figure = figureOf(host);
  if (figure) connect(figure);
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      if (!figure && (figure = figureOf(host))) connect(figure);
      if (!figure) showMistake(host, `for="${host.getAttribute("for") ?? ""}": no figure has this id`);
      else if (attributeText(figure, "loading")?.toLowerCase() !== "click") void figure.ready;
    },
    { rootMargin: LOAD_MARGIN },
  );
  observer.observe(host);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Highlights what the element's `highlight` names while it has the mouse or the focus. */
export function pointWhileAttended(host: HTMLElement, figure: ProseTarget, signal: AbortSignal): void {
  let isPointing = false;
  const point = (isOn: boolean): void => {
    const parts = host.getAttribute("highlight")?.trim();
    if (parts && (isOn || isPointing)) figure[POINT](isOn ? parts : undefined);
    isPointing = isOn;
  };
  for (const type of ["pointerenter", "focusin"]) host.addEventListener(type, () => point(true), { signal });
  for (const type of ["pointerleave", "focusout"]) host.addEventListener(type, () => point(false), { signal });
  // A finger leaves as it lifts, so a tap must turn the highlight on again. It stays until the focus moves.
  host.addEventListener("click", () => point(true), { signal });
  signal.addEventListener("abort", () => point(false));
}
