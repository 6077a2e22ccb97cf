// The page for an iframe. Its URL names the exhibit and gives the element's attributes.
import { sourceOf } from "../attributes/overrides";
import { allAttributeNames } from "../attributes/presentation";
import { EXHIBIT_NAMES, EXHIBITS, tagOf } from "../attributes/registry";
import { digest } from "../state/digest";
import { fromParameter } from "../state/fragment";
import { isTypoOf } from "../support/typos";

const fragment = location.hash.startsWith("#cubelab") ? "" : location.hash.slice(1);
const parameters = new Map([...new URLSearchParams(location.search), ...new URLSearchParams(fragment)]);
const requested = parameters.get("exhibit")?.toLowerCase() ?? "";
const exhibit = EXHIBIT_NAMES.find((name) => name === requested);
const main = document.querySelector("main");

/** Copies only known names, since any other could be `onclick`, and their typos, so that the figure can report them. */
function copyParameters(figure: HTMLElement, attributeNames: string[]): void {
  for (const [name, parameter] of parameters) {
    const value = fromParameter(parameter);
    const isKnown = /^[a-z]+$/.test(name) && attributeNames.some((known) => isTypoOf(name, known));
    if (value !== null && (isKnown || name === "id")) figure.setAttribute(name, value);
  }
}

/** Saves are named by the canonical link, so each set of options gets its own. A host may vary the theme and height. */
function nameThePage(): void {
  const options = new URLSearchParams([...parameters].filter(([name]) => name !== "theme" && name !== "height"));
  options.sort();
  const href = `?exhibit=${requested}&options=${digest(String(options))}`;
  document.head.append(Object.assign(document.createElement("link"), { rel: "canonical", href }));
}

/** The second message is the one that Medium, Embedly and others listen for. */
function reportHeight(figure: HTMLElement): void {
  const { firstElementChild: card } = figure.shadowRoot ?? {};
  const natural = parseInt(getComputedStyle(card ?? figure).getPropertyValue("--height"));
  const height = Number(parameters.get("height")) || (parameters.get("only") ? figure.offsetHeight : natural);
  parent.postMessage({ type: "cubelab:height", height }, "*");
  parent.postMessage(JSON.stringify({ src: location.href, context: "iframe.resize", height }), "*");
}

if (exhibit) {
  nameThePage();
  await customElements.whenDefined(tagOf(exhibit));
  const figure = document.createElement(tagOf(exhibit));
  // The frame may be off screen when its page is printed.
  figure.setAttribute("loading", "eager");
  copyParameters(figure, allAttributeNames(EXHIBITS[exhibit].attributes));
  // Outside a frame, this page's address is a link like any other.
  if (parent === window) sourceOf(figure).linked = [...parameters.keys()];
  main?.replaceChildren(figure);
  if (parameters.get("only")) new ResizeObserver(() => reportHeight(figure)).observe(figure);
  document.title = parameters.get("alt") || `Cubelab: ${exhibit}`;
  reportHeight(figure);
  addEventListener("message", ({ data, source }: MessageEvent<{ type?: unknown } | null>) => {
    if (source === parent && parent !== window && data?.type === "cubelab:measure") reportHeight(figure);
  });
} else {
  const notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.textContent = `exhibit="${requested}": use ${EXHIBIT_NAMES.join(", ")}, as in embed.html?exhibit=expogo&target=2,3`;
  main?.replaceChildren(notice);
}
