import { stylesUpFrom } from "../support/dom";

/** Of a tall figure, this much is enough. */
const ENOUGH_PX = 240;
/** No event tells when something that a figure is in fades in, so that is polled. */
const POLL_MS = 200;

function isOpaque(element: Element): boolean {
  const styles = stylesUpFrom(element);
  return styles[0]?.visibility === "visible" && styles.every(({ opacity }) => Number(opacity) > 0.5);
}

/** Resolves once a good part of `element` is on screen and not transparent, as a later slide is. */
export function whenSeen(element: Element): Promise<void> {
  return new Promise((resolve) => {
    let timer: number | undefined;
    const check = (): void => {
      if (isOpaque(element)) {
        observer.disconnect();
        resolve();
      } else {
        timer = setTimeout(check, POLL_MS);
      }
    };
    const onChange = (entries: IntersectionObserverEntry[]): void => {
      const { intersectionRect: part, boundingClientRect: whole } = entries.at(-1) as IntersectionObserverEntry;
      clearTimeout(timer);
      if (part.width > whole.width / 2 && part.height > Math.min(ENOUGH_PX, whole.height / 2)) check();
    };
    const observer = new IntersectionObserver(onChange, { threshold: Array.from({ length: 21 }, (_, at) => at / 20) });
    observer.observe(element);
  });
}
