// `<cubelab-term>`: words that highlight their part of a figure.
import { freshRoot, make, pointWhileAttended, withFigure } from "./figure";

export function term(host: HTMLElement, signal: AbortSignal): void {
  freshRoot(host).append(Object.assign(make("span", "term", make("slot", "")), { tabIndex: 0 }));
  withFigure(host, signal, (figure) => pointWhileAttended(host, figure, signal));
}
