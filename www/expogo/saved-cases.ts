import type { AttachedFile } from "../files/attached-file";
import { readBytes } from "../files/bytes";
import { download, fileNameOf, saveFiles, withSavedUrl } from "../files/download";
import { Collection } from "../state/collection";
import { digest } from "../state/digest";
import type { WorkStore } from "../state/work-store";
import { messageOf } from "../support/errors";

/** Longer input is read in a worker, stored as a file, and kept out of the text box, which would be too slow. */
export const MAX_INLINE_LENGTH = 50_000;
const MAX_INPUTS = 10;

export interface CasesInput {
  name: string;
  text: string;
}

/** The reader's Code Jam input. What they make of the input in a `cases` attribute is saved apart from their own. */
export class SavedCases {
  /** `url` is that of a saved file, and is empty if `text` is the input. */
  readonly #saved: Collection<{ text: string; url: string }>;
  #attribute: string | undefined;
  #lastSeen = "";

  constructor(store: WorkStore) {
    this.#saved = new Collection(store, "cases", { text: "string", url: "string" }, MAX_INPUTS);
  }

  get hasInput(): boolean {
    return this.#stored() !== "";
  }

  /** Whether another tab has saved other input. */
  get hasChanged(): boolean {
    return this.#lastSeen !== this.#stored();
  }

  /** The saved input, or with `isExact` or without a save, the attribute's. */
  async open(attribute: string | undefined, isExact: boolean): Promise<CasesInput> {
    this.#attribute = attribute;
    this.#lastSeen = this.#stored();
    const saved = isExact && attribute ? undefined : this.#saved.get(this.#id);
    const url = saved ? saved.url : attribute;
    if (!url) return { name: "", text: saved?.text ?? "" };
    const name = fileNameOf(url);
    return { name, text: await readText(name, await download(url)) };
  }

  /** Short input is stored before this returns. Resolves to a warning if the input could not be kept. */
  async save(text: string, file: AttachedFile): Promise<string | undefined> {
    const id = this.#id;
    const long = text.length > MAX_INLINE_LENGTH ? withSavedUrl(file) : undefined;
    const warning = long && (await saveFiles([long]));
    if (warning) return warning;
    const isSaved = this.#saved.put(id, { text: long ? "" : text, url: long?.url ?? "" });
    this.#lastSeen = this.#stored();
    return isSaved ? undefined : "This browser will not keep the input, so a reload will lose it.";
  }

  #stored(): string {
    const { text = "", url = "" } = this.#saved.get(this.#id) ?? {};
    return text + url;
  }

  get #id(): string {
    return this.#attribute ? digest(this.#attribute) : "own";
  }
}

/** Unpacks the file if it is gzipped. Unlike `Blob.text`, `readAsText` honours a UTF-16 byte-order mark. */
export async function readText(name: string, file: Blob | Response): Promise<string> {
  const blob = new Blob([await readBytes(name, file)]);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () =>
      reject(new Error(`${name}: could not be read (${messageOf(reader.error)})`)),
    );
    reader.readAsText(blob);
  });
}
