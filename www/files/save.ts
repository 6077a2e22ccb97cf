/** Some browsers read the blob only once the reader has chosen a folder. */
const REVOKE_DELAY_MS = 60_000;

/** Starts a browser download of `blob`. */
export function saveAs(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}
