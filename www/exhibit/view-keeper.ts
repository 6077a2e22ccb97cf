import { markupOf, sourceOf } from "../attributes/overrides";
import { serialise } from "../attributes/serialise";
import type { AttributeTable, StateValues } from "../attributes/table";
import type { AttachedFile } from "../files/attached-file";
import { LastView } from "../state/last-view";
import { mapFiles, pointerTo } from "../state/state-files";
import { LINK_VERSION, overrideWithView, VIEW, type View, type Viewable } from "../state/view";

export interface ViewValues<Table extends AttributeTable> {
  attributes: StateValues<Table>;
  /** The id of the work on show, if the attributes do not identify it. */
  work?: string;
  /**
   * `own` if the view has the reader's work, so that a plain page should open with it, and `none` if a plain page
   * should open as its author wrote it. `passing`, as for a tour or a replay, leaves that as it was.
   */
  workStatus: "own" | "none" | "passing";
}

/** Keeps a figure's latest view, for restarting it, and stores the one that has the reader's work. */
export class ViewKeeper<Table extends AttributeTable> {
  latest: { view: View | undefined; files: AttachedFile[] } = { view: undefined, files: [] };
  readonly #host: HTMLElement;
  readonly #table: Table;
  readonly #lastView: LastView;
  /** What set the attributes, until the first view after that. */
  #applied: ReturnType<typeof sourceOf>["kind"] | undefined;
  #isLastView = false;

  constructor(host: HTMLElement, table: Table) {
    this.#host = host;
    this.#table = table;
    this.#lastView = new LastView(host, table);
  }

  /** On a plain page, replaces the author's attributes with the view in which the reader left their work. */
  beginApplying(version1View: () => View | undefined): void {
    this.latest = { view: undefined, files: [] };
    this.#applied = sourceOf(this.#host).kind;
    const view = this.#applied === "page" ? this.#lastView.read(version1View) : undefined;
    if (this.#applied !== "script") this.#isLastView = view !== undefined;
    if (!view) return;
    overrideWithView(this.#host, this.#table, view);
    const markup = markupOf(this.#host, Object.keys(this.#table));
    const differs = (name: string): boolean =>
      name !== "view" && (markup[name] ?? this.#table[name]?.default) !== view[name];
    sourceOf(this.#host).isResumed = Object.keys(view).some(differs);
  }

  viewOf({ attributes, work }: ViewValues<Table>): View {
    return {
      ...mapFiles(serialise(this.#table, attributes), pointerTo),
      ...(work !== undefined && { work }),
      [sourceOf(this.#host).isVisit ? "v" : "view"]: LINK_VERSION,
    };
  }

  update(values: ViewValues<Table>): void {
    const view = this.viewOf(values);
    const files = Object.values(serialise(this.#table, values.attributes)).filter((value) => typeof value === "object");
    this.latest = { view, files };
    const applied = this.#applied;
    this.#applied = undefined;
    if (sourceOf(this.#host).isVisit || values.workStatus === "passing") return;
    const own = values.workStatus === "own" ? view : undefined;
    // What the author's attributes or scripts show is not the reader's choice. Going to their work by its address is.
    if (applied === undefined || (applied === "view" && own)) this.#lastView.update(own);
    else this.#lastView.note(own);
  }

  /** Leaves the view, and forgets it if a plain page opened with it. Returns false if there is none. */
  startAgain(): boolean {
    if (!sourceOf(this.#host).hasView) return false;
    if (this.#isLastView) this.#lastView.clear();
    (this.#host as Viewable)[VIEW] = undefined;
    return true;
  }
}
