/** A file that an attribute names. The `url` of the reader's own file is a `saved:` one, or absent until it has one. */
export interface AttachedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  url?: string;
}
