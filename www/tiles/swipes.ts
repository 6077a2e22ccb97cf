export type Direction = "left" | "right" | "up" | "down";

const SWIPE_PX = 24;

/**
 * Calls `onSwipe` as soon as a drag is long enough, without waiting for the finger to lift.
 * Unless the focus is in `area`, a vertical touch drag scrolls the page instead.
 */
export function listenForSwipes(
  surface: HTMLElement,
  area: HTMLElement,
  onSwipe: (direction: Direction) => void,
): void {
  let start: PointerEvent | undefined;
  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    start = event;
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(dx, dy) < SWIPE_PX) return;
    start = undefined;
    const isAcross = Math.abs(dx) > Math.abs(dy);
    if (!isAcross && event.pointerType !== "mouse" && !area.matches(":focus-within")) return;
    surface.focus({ preventScroll: true });
    if (isAcross) onSwipe(dx > 0 ? "right" : "left");
    else onSwipe(dy > 0 ? "down" : "up");
  });
  surface.addEventListener("lostpointercapture", () => (start = undefined));
}
