import type { AttachedFile } from "../files/attached-file";
import type { AttributeRow, AttributeTable, Parsed, StateValues } from "./table";

/** The attributes that would show a figure as it is now. A flag that is on is `""`, and a default is `undefined`. */
export type State = Record<string, string | AttachedFile | undefined>;

const SEPARATORS: Partial<Record<AttributeRow["type"], string>> = { list: ";", parts: ";", pair: "," };

function serialiseValue(row: AttributeRow, value: Parsed<AttributeRow> | AttachedFile | undefined): State[string] {
  if (typeof value === "boolean") return value ? "" : undefined;
  if (value === undefined || (typeof value === "object" && !Array.isArray(value))) return value;
  const text = Array.isArray(value) ? value.join(SEPARATORS[row.type] ?? " ") : String(value);
  return text === (row.default ?? "") && !row.keepsDefault ? undefined : text;
}

/** Keeps the order of `values`, which becomes the order of the attributes in links and snippets. */
export function serialise<Table extends AttributeTable>(table: Table, values: StateValues<Table>): State {
  const entries = Object.entries(values as StateValues<AttributeTable>);
  return Object.fromEntries(entries.map(([name, value]) => [name, serialiseValue(table[name] as AttributeRow, value)]));
}
