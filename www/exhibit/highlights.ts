import { parseAttribute } from "../attributes/parse";
import type { AttributeRow } from "../attributes/table";

/** The parts of a figure that stand out, by names such as `row 2`. */
export class Highlights {
  /** Those of the `highlight` attribute. */
  given: string[] = [];
  readonly #row: AttributeRow;
  #pointed: string[] | undefined;

  constructor(row: AttributeRow) {
    this.#row = row;
  }

  get #parts(): string[] {
    return this.#pointed ?? this.given;
  }

  /** While the reader points at a word, its parts replace the given ones. Throws if `text` is invalid. */
  point(text: string | undefined): void {
    this.#pointed = text ? (parseAttribute("highlight", this.#row, text) as string[]) : undefined;
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.#parts.includes(name));
  }

  /** The numbers of the parts of this kind: 2 for `row 2`. */
  numbers(kind: string): number[] {
    return this.#parts.flatMap((part) => (part.startsWith(`${kind} `) ? Number(part.slice(kind.length)) : []));
  }

  /** The first part that is a place, such as `2,3`. */
  get place(): string | undefined {
    return this.#parts.find((part) => part.includes(","));
  }
}
