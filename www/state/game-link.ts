// Links that open a game as a replay.
import { figureName } from "./fragment";

export function replayLink(host: HTMLElement, game: string): string {
  return `${location.href.replace(/#.*/, "")}#cubelab-tiles=${game}&figure=${encodeURIComponent(figureName(host))}`;
}

/** The game in the page's URL, if it is meant for this figure. */
export function linkedGame(host: HTMLElement): string | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const figure = fragment.get("figure");
  const isNamed =
    figure === null ? document.querySelector(`${host.localName}:not([inert])`) === host : figure === figureName(host);
  return isNamed ? (fragment.get("cubelab-tiles") ?? undefined) : undefined;
}
