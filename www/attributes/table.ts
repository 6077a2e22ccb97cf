// The format of an attribute table, and the types that follow from one. Tables are plain data: the loader and the build
// read them, and only an exhibit needs the code that parses them (reader.ts) and writes them back (serialise.ts).
import type { AttachedFile } from "../files/attached-file";

export type Range = readonly [min: number, max: number];

export type Step = number | `${number}%`;

type Syntax =
  /** On if present, whatever its value. */
  | { type: "flag" }
  /** Any text. The exhibit or its core validates it. */
  | { type: "text" }
  /** Text that may be a file's URL. In a state, the file itself may stand in its place. */
  | { type: "file" }
  /** Texts between semicolons. */
  | { type: "list" }
  /** A whole number. A range that a Rust core owns is `"core"`, and the exhibit gives it to its reader. */
  | { type: "integer"; range?: Range | "core" }
  /** A whole number, or a share such as `50%`. */
  | { type: "step" }
  /** A number above 0, which may have a fraction. */
  | { type: "factor" }
  /** Names of parts of a figure, between semicolons. Each has one of the `forms`, where `N` is a whole number. */
  | { type: "parts"; forms: readonly string[] }
  /** Two whole numbers. `expected` describes them in the error message. */
  | { type: "pair"; expected: string }
  /** One of `values`, in any case. */
  | { type: "keyword"; values: readonly string[] }
  /** Any number of `values`, between spaces or commas. */
  | { type: "keywords"; values: readonly string[] }
  /** A subset of `values`, written as `all`, `none`, those to keep, or those to drop with `no-` before each. */
  | { type: "subset"; values: readonly string[] };

export type AttributeRow = Syntax & {
  /** The text that an absent or blank attribute is read as. A state leaves this value out. */
  default?: string;
  /** A state includes even the default. */
  keepsDefault?: true;
  /** A change opens a new game or run. The exhibit reads all such attributes together, so they have no handlers. */
  reopens?: true;
  /** It gives a starting point for the reader's work. A view leaves it out unless a link or a script has set it. */
  startsWork?: true;
  /**
   * On the site a change adds an entry to the history, unless this is set. With `typed` it does so only if the value
   * was typed. A `continuous` value can change in every frame, and is not stored with the reader's work.
   */
  history?: "never" | "typed" | "continuous";
};

export type AttributeTable = Readonly<Record<string, AttributeRow>>;

export type Name<Table> = keyof Table & string;

/** The names of the rows that match `Pattern`. */
export type NameWhere<Table, Pattern> = { [N in Name<Table>]: Table[N] extends Pattern ? N : never }[Name<Table>];

type Keyword<Row> = Row extends { values: readonly (infer Word)[] } ? Word : never;

/** What a row's text parses to. */
export type Parsed<Row extends AttributeRow> = {
  flag: boolean;
  text: string;
  file: string;
  list: string[];
  integer: number;
  step: Step;
  factor: number;
  parts: string[];
  pair: [number, number];
  keyword: Keyword<Row>;
  keywords: Keyword<Row>[];
  subset: Keyword<Row>[];
}[Row["type"]];

/** The same, or `undefined` for an absent attribute that has no default. */
export type Value<Row extends AttributeRow> =
  Parsed<Row> | (Row extends { default: string } | { type: "flag" } ? never : undefined);

/** An exhibit's state as typed values. One that is missing or `undefined` is left out. */
export type StateValues<Table extends AttributeTable> = {
  [N in keyof Table]?: Parsed<Table[N]> | (Table[N] extends { type: "file" } ? AttachedFile : never);
};

export type ReopeningName<Table> = NameWhere<Table, { reopens: true }>;

/** What an exhibit does with each attribute's new value. Only those that reopen may be missing. */
export type Handlers<Table extends AttributeTable> = {
  [N in Exclude<Name<Table>, ReopeningName<Table>>]: (value: Value<Table[N]>) => unknown;
};
