/** Sets each attribute, or removes it if its value is `undefined`. */
export function setAttributes<Target extends Element>(
  element: Target,
  attributes: Record<string, string | undefined>,
): Target {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

/** The computed styles of `element` and of all that it is in, through shadow roots too. */
export function stylesUpFrom(element: Element): CSSStyleDeclaration[] {
  const parent = element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return [getComputedStyle(element), ...(parent ? stylesUpFrom(parent) : [])];
}

export function isRendered(element: Element): boolean {
  return element.getClientRects().length > 0;
}
