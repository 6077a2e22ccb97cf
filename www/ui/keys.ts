/** Actions by `KeyboardEvent.code`, so that they keep their place on any layout. `Shift+` may come first. */
export type KeyMap = Partial<Record<string, () => void>>;

/** Leaves the browser's shortcuts, and any key that is not in `keys`, alone. */
export function listenForKeys(target: HTMLElement, keys: KeyMap): void {
  target.addEventListener("keydown", (event) => {
    const act = keys[event.shiftKey ? `Shift+${event.code}` : event.code];
    if (!act || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    event.preventDefault();
    act();
  });
}
