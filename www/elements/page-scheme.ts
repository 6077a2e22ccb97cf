// Whether the page round a figure is light or dark. Many dark pages say so only with their colours.
import { blend } from "../support/colour";
import { stylesUpFrom } from "../support/dom";

/** From 0 to 255, or `undefined` for a colour that is mostly transparent. */
function brightness(colour: string): number | undefined {
  const [red = 0, green = 0, blue = 0, alpha = 0] = blend(colour);
  return alpha < 128 ? undefined : 0.3 * red + 0.6 * green + 0.1 * blue;
}

function isDark(probe: HTMLElement): boolean {
  const { borderTopColor: schemeText, color, colorScheme } = getComputedStyle(probe);
  const [isSchemeDark, text = 128] = [(brightness(schemeText) ?? 0) > 128, brightness(color)];
  if (isSchemeDark || colorScheme !== "normal") return isSchemeDark;
  // The text is the better sign, since a background may be a picture or belong to another element.
  if (color !== schemeText && Math.abs(text - 128) > 40) return text > 128;
  for (const { backgroundColor } of stylesUpFrom(probe)) {
    const background = brightness(backgroundColor);
    if (background !== undefined) return background < 110;
  }
  return false;
}

/**
 * Calls `onScheme` now and after each change, until `signal` is aborted. shell.css gives `probe` the page's text colour
 * and its scheme's, each with a transition, whose end is the news of a change.
 */
export function watchPageScheme(probe: HTMLElement, onScheme: (scheme: string) => void, signal: AbortSignal): void {
  const update = (): void => onScheme(isDark(probe) ? "dark" : "light");
  // Nothing has a transition while it is hidden, so it is looked at again when it appears.
  const appearances = new ResizeObserver(update);
  appearances.observe(probe);
  signal.addEventListener("abort", () => appearances.disconnect());
  probe.addEventListener("transitionend", update, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, { signal });
  update();
}
