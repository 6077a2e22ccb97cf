/** Some browsers read the blob only once the reader has chosen a folder. */
const REVOKE_DELAY_MS = 60_000;

/**
 * Starts a browser download of `blob`, and returns whether downloads are allowed here, or `undefined` if that cannot be
 * told. A sandbox drops them without a word, and only a frame of the page's own origin can see its sandbox.
 */
export function saveAs(name: string, blob: Blob): boolean | undefined {
  const frame = frameElement as HTMLIFrameElement | null;
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
  if (parent === window) return origin === "null" ? undefined : true;
  if (frame?.hasAttribute("sandbox") && !frame.sandbox.contains("allow-downloads")) return false;
  return frame && parent === top ? true : undefined;
}
