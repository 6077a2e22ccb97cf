const sheets = new Map<string, CSSStyleSheet>();

/** Each text is parsed once, however many figures use it. */
export function adoptStyles(root: ShadowRoot, ...texts: string[]): void {
  for (const text of texts) {
    let sheet = sheets.get(text);
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      sheets.set(text, sheet);
    }
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
}
