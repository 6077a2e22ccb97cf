// A `saved:` URL names one of the reader's files in this browser, or an entry of a zip that is one.

export function savedUrl(id: string, name: string, entry?: number): string {
  return `saved:${id}${entry === undefined ? "" : `/${entry}`};name=${encodeURIComponent(name)}`;
}

/** The id of the file, or of the zip that it is in. `undefined` for any other URL. */
export function savedIdOf(url: string | undefined): string | undefined {
  return /^saved:(\w+)/.exec(url ?? "")?.[1];
}

/** The index of the entry in its zip. */
export function savedEntryOf(url: string): number | undefined {
  const index = /^saved:\w+\/(\d+)/.exec(url)?.[1];
  return index === undefined ? undefined : Number(index);
}
