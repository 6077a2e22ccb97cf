// Shared games travel in the fragment of the page's own address, so a link works on any host.

/** Tells one figure from the others on its page: its id, or else its place among them. */
export function figureName(host: HTMLElement): string {
  const root = host.getRootNode() as ParentNode;
  return host.id || String([...root.querySelectorAll(host.localName)].indexOf(host) + 1);
}

export function linkTo(host: HTMLElement, game: string): string {
  return `${location.href.replace(/#.*/, "")}#cubelab-tiles=${game}&figure=${encodeURIComponent(figureName(host))}`;
}

/** The game in the page's address, if it is meant for this figure. */
export function linkedGame(host: HTMLElement): string | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const figure = fragment.get("figure");
  const isNamed = figure === null ? document.querySelector(host.localName) === host : figure === figureName(host);
  return isNamed ? (fragment.get("cubelab-tiles") ?? undefined) : undefined;
}
