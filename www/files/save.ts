/** Some browsers read the blob only once the reader has chosen a folder. */
const KEPT_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function saveAs(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
