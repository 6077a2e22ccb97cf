/** An attribute's trimmed value. One that is blank counts as absent. */
export function attributeOf(host: HTMLElement, name: string): string | undefined {
  return host.getAttribute(name)?.trim() || undefined;
}
