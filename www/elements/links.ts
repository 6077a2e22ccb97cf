// Figures follow the fragment of the page's URL, so a plain link in the prose can change one.
import type { AttributeChanges } from "../attributes/overrides";
import { LINK_VERSION, linkName, readFragment } from "../state/fragment";

/** Calls `follow` whenever the reader navigates to a fragment, even the current one. */
export function listenForLinks(follow: () => void, signal: AbortSignal): void {
  addEventListener("hashchange", follow, { signal });
  addEventListener(
    "click",
    (event) => {
      const isHere = (target: EventTarget): boolean => (target as HTMLAnchorElement).href === location.href;
      if (!event.defaultPrevented && event.composedPath().some(isHere)) follow();
    },
    { signal },
  );
}

/** The changes that the page's URL has for `host`. The page scrolls to the last figure that the URL names. */
export function linkedChanges(host: HTMLElement): { changes: AttributeChanges; isLast: boolean } | undefined {
  if (!location.hash.startsWith("#cubelab=")) return undefined;
  const [figures, name] = [readFragment(location.hash), linkName(host)];
  const changes = figures.get(name);
  return changes && { changes, isLast: [...figures.keys()].at(-1) === name };
}

/** Anyone can write a link, so it may set only `names`, and must not make the page call another site. */
export function validateLink(host: HTMLElement, changes: AttributeChanges, names: readonly string[]): AttributeChanges {
  const version = changes.get("v") ?? LINK_VERSION;
  if (version !== LINK_VERSION)
    throw new Error(`it is of version "${version}", and this Cubelab reads version ${LINK_VERSION}`);
  const allowed = new Map([...changes].filter(([name]) => names.includes(name)));
  const urlOf = (text: string | null): URL | undefined =>
    text && URL.canParse(text, document.baseURI) ? new URL(text, document.baseURI) : undefined;
  for (const [name, value] of allowed) {
    const url = urlOf(value?.trim() ?? null);
    const isKnown = [location, urlOf(host.getAttribute(name)), urlOf(".")].some((known) => known?.host === url?.host);
    if (url?.host && !isKnown)
      throw new Error(`${name} is on ${url.host}, and a link may only name files of this site`);
  }
  // A link with a version is a whole state, and one without changes only what it names.
  return changes.has("v") ? new Map(names.map((name) => [name, allowed.get(name) ?? null])) : allowed;
}
