import { isRendered } from "../support/dom";

/**
 * Runs `render`. If that removes or hides the control that has the focus, the focus goes to the nearest thing round it
 * that can take it, such as its panel, or else `fallBack` is called. It never goes to a neighbour, which a held key
 * would press.
 */
export function keepingFocus(card: HTMLElement, render: () => void, fallBack: () => void): void {
  const root = card.getRootNode() as Partial<DocumentOrShadowRoot>;
  const candidates: HTMLElement[] = [];
  if (card.contains(root.activeElement ?? null))
    for (let at = root.activeElement; at && at !== card; at = at.parentElement)
      if (at instanceof HTMLElement && at.tabIndex >= 0) candidates.push(at);
  render();
  // Nothing in a figure that is itself hidden can take the focus.
  if (candidates.length === 0 || (root.activeElement && isRendered(root.activeElement)) || !isRendered(card)) return;
  const heir = candidates.find(isRendered);
  if (heir) heir.focus({ preventScroll: true });
  else fallBack();
}
