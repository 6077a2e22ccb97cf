/** `undefined` if `text` is not a URL. A relative one is resolved against the page's. */
export function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text, document.baseURI);
  } catch {
    return undefined;
  }
}
