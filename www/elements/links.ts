// Figures answer to links in the page's address, and so to links in its prose.
import type { AttributeChanges } from "../attributes/overrides";
import { LINK_VERSION, linkName, readFragment } from "../state/fragment";

/** Calls `follow` whenever the reader goes to a fragment, even the one that they are at. */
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

/** What the page's address asks of `host`, and whether it is the last figure named, which is the one to scroll to. */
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
  const addressOf = (text: string | null): URL | undefined =>
    text && URL.canParse(text, document.baseURI) ? new URL(text, document.baseURI) : undefined;
  for (const [name, value] of allowed) {
    const url = addressOf(value?.trim() ?? null);
    const isKnown = [location, addressOf(host.getAttribute(name)), addressOf(".")].some(
      (known) => known?.host === url?.host,
    );
    if (url?.host && !isKnown)
      throw new Error(`${name} is on ${url.host}, and a link may only name files of this site`);
  }
  // A link with a version is a whole state, and one without changes only what it names.
  return changes.has("v") ? new Map(names.map((name) => [name, allowed.get(name) ?? null])) : allowed;
}
