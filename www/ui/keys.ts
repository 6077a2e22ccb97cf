/**
 * Actions by key. A lower-case letter means the key with that label; anything else is a `KeyboardEvent.code`,
 * which is the same physical key on any layout. `Shift+` may come first, and before that `Mod+` for Ctrl or ⌘.
 */
export type KeyMap = Partial<Record<string, () => void>>;

/** Ignores the browser's other shortcuts, and the keys that the focused control needs. */
export function listenForKeys(target: HTMLElement, keys: KeyMap, isActive = (): boolean => true): void {
  target.addEventListener("keydown", (event) => {
    const prefix = (event.ctrlKey || event.metaKey ? "Mod+" : "") + (event.shiftKey ? "Shift+" : "");
    const act = keys[prefix + event.code] ?? keys[prefix + event.key.toLowerCase()];
    if (!act || event.altKey || event.defaultPrevented || isForFocusedControl(event)) return;
    if (!isActive()) return;
    event.preventDefault();
    act();
  });
}

/** Keeps from the page the keys that anything in `root` has used, since a slide show or a book would act on them too. */
export function containKeys(root: ShadowRoot): void {
  root.addEventListener("keydown", stopIfUsed as EventListener);
}

function stopIfUsed(event: KeyboardEvent): void {
  if (event.defaultPrevented || (!isShortcut(event) && isForFocusedControl(event))) event.stopPropagation();
}

function isShortcut({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}

function isForFocusedControl({ target, code }: KeyboardEvent): boolean {
  const control = target as Element;
  if (control.matches("input[type=range], [role=group]")) return /^(Arrow|Home|End|Page)/.test(code);
  if (control.matches("button, summary, input[type=checkbox], input[type=file]")) return /^(Space|Enter)/.test(code);
  return control.matches("input, select, textarea") && !/^(Tab|Escape)/.test(code);
}
