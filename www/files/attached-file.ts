/** A file that an attribute names. `url` is absent if the reader opened or created it. */
export interface AttachedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  url?: string;
}
