// A panic in an event handler has no caller to catch it. It is caught as the window's `error` event, and attributed
// to the figure whose input event is still being dispatched.
import { isCrash } from "../support/errors";

const INPUT_EVENTS = [
  "pointerdown",
  "pointermove",
  "pointerup",
  "click",
  "wheel",
  "keydown",
  "input",
  "change",
  "drop",
];

let current: { event: Event; onCrash: (error: unknown) => void } | undefined;

function onWindowError(event: ErrorEvent): void {
  if (!current || current.event.eventPhase === Event.NONE || !isCrash(event.error)) return;
  event.preventDefault();
  current.onCrash(event.error);
}

export function catchCrashes(card: HTMLElement, onCrash: (error: unknown) => void): void {
  const track = (event: Event): void => {
    if (!current) setTimeout(() => (current = undefined));
    current = { event, onCrash };
  };
  addEventListener("error", onWindowError);
  for (const type of INPUT_EVENTS) card.addEventListener(type, track, { capture: true, passive: true });
}
