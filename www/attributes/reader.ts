import { withContext } from "../support/errors";
import { attributeText, overridesOf, rawAttribute } from "./overrides";
import { parseAttribute } from "./parse";
import type { AttributeRow, AttributeTable, Name, NameWhere, Parsed, Range, Value } from "./table";

type CoreRanges<Table> = Record<NameWhere<Table, { range: "core" }>, () => Range>;

/** Reads an element's attributes as the typed values that its table describes. */
export class AttributeReader<Table extends AttributeTable> {
  readonly table: Table;
  readonly #host: HTMLElement;
  readonly #coreRanges: Partial<Record<string, () => Range>>;

  constructor(host: HTMLElement, table: Table, coreRanges: CoreRanges<Table>) {
    this.table = table;
    this.#host = host;
    this.#coreRanges = coreRanges;
  }

  /** Returns the value, or the default if the attribute is absent or blank. Throws if it is invalid. */
  get<N extends Name<Table>>(name: N): Value<Table[N]> {
    const row = this.#row(name);
    const value = row.type === "flag" ? this.has(name) : (this.given(name) ?? this.#parse(name, row.default));
    return value as Value<Table[N]>;
  }

  /** Like `get`, but returns `undefined` in place of the default. */
  given<N extends Name<Table>>(name: N): Parsed<Table[N]> | undefined {
    return this.#parse(name, attributeText(this.#host, name)) as Parsed<Table[N]> | undefined;
  }

  /** Whether the attribute is present, even if blank. */
  has(name: Name<Table>): boolean {
    return rawAttribute(this.#host, name) !== null;
  }

  /** Whether a link, a script or a view has replaced what the markup says. */
  isOverridden(name: Name<Table>): boolean {
    return overridesOf(this.#host).has(name);
  }

  /** The names of the attributes that open a new game or run when they change. */
  get reopening(): Name<Table>[] {
    return Object.keys(this.table).filter((name) => this.#row(name).reopens);
  }

  /** For text that a core validates: runs `apply`, and puts `name="text"` in front of any error that it throws. */
  withContext<Result>(name: Name<Table>, apply: () => Result): Result {
    return withContext(`${name}="${attributeText(this.#host, name) ?? ""}"`, apply);
  }

  #row(name: string): AttributeRow {
    return this.table[name] as AttributeRow;
  }

  #parse(name: string, text: string | undefined): Parsed<AttributeRow> | undefined {
    return text === undefined ? undefined : parseAttribute(name, this.#row(name), text, this.#coreRanges[name]?.());
  }
}
