// A panic in an event's handler has no caller to catch it, so it is caught on its way to the console.
import { isCrash } from "../support/errors";

const INPUT = ["pointerdown", "pointermove", "pointerup", "click", "wheel", "keydown", "input", "change", "drop"];

let acting: { event: Event; crash: (error: unknown) => void } | undefined;

function claim(event: ErrorEvent): void {
  if (!acting || acting.event.eventPhase === Event.NONE || !isCrash(event.error)) return;
  event.preventDefault();
  acting.crash(event.error);
}

export function catchCrashes(card: HTMLElement, crash: (error: unknown) => void): void {
  const note = (event: Event): void => {
    if (!acting) setTimeout(() => (acting = undefined));
    acting = { event, crash };
  };
  addEventListener("error", claim);
  for (const type of INPUT) card.addEventListener(type, note, { capture: true, passive: true });
}
