import { Workbench, type Brush, type Survey } from "#nanobots";
import type { KeyMap } from "../../ui/keys";
import type { ScreenPoint } from "../../ui/orbit";
import type { NamedFile } from "../runs/files";
import { modelOf } from "../runs/models";
import type { Desk } from "./desk";
import { LivePlan } from "./live-plan";
import { saveDrawing } from "./saved-drawing";

type Voxel = [number, number, number];

export const MIRRORS = { none: "No mirror", x: "Mirror x", z: "Mirror z", xz: "Mirror both" };

export interface Tools {
  erases: boolean;
  /** A box takes two clicks, one for each corner. */
  isBox: boolean;
  height: number;
  mirror: keyof typeof MIRRORS;
  /** The one layer to draw in. */
  layer: number | undefined;
}

/** A drawing, and the reader's tools. */
export class Editor {
  bench: Workbench;
  survey: Survey;
  model: NamedFile;
  readonly plan: LivePlan;
  readonly tools: Tools = { erases: false, isBox: false, height: 1, mirror: "none", layer: undefined };
  cursor: Voxel | undefined;
  /** A box's first corner. */
  anchor: Voxel | undefined;
  /** Why the cursor is red. */
  objection: string | undefined;
  /** `undefined` until there is something to save. */
  isSaved: boolean | undefined;
  readonly #desk: Desk;
  /** The drawings that a fresh start replaced, for Undo to bring back. */
  readonly #former: NamedFile[] = [];
  /** Where the mouse is. */
  #pointer: ScreenPoint | undefined;

  constructor(desk: Desk, name: string, text: string) {
    this.#desk = desk;
    this.bench = new Workbench(text);
    this.survey = this.bench.survey();
    this.model = modelOf(name, text);
    this.plan = new LivePlan(desk);
    this.plan.update(this.bench, this.survey, this.model);
  }

  get canUndo(): boolean {
    return this.survey.canUndo || this.#former.length > 0;
  }

  get keys(): KeyMap {
    const move = (right: number, up: number, away: number) => (): void => this.#move(right, up, away);
    const { tools } = this;
    const mirrors = Object.keys(MIRRORS) as Tools["mirror"][];
    return {
      ArrowLeft: move(-1, 0, 0),
      ArrowRight: move(1, 0, 0),
      ArrowUp: move(0, 0, 1),
      ArrowDown: move(0, 0, -1),
      PageUp: move(0, 1, 0),
      PageDown: move(0, -1, 0),
      "Shift+ArrowUp": move(0, 1, 0),
      "Shift+ArrowDown": move(0, -1, 0),
      Space: () => this.#press(),
      Enter: () => this.#press(),
      Escape: () => this.use({ isBox: tools.isBox }),
      e: () => this.use({ erases: !tools.erases }),
      b: () => this.use({ isBox: !tools.isBox }),
      m: () => this.use({ mirror: mirrors[(mirrors.indexOf(tools.mirror) + 1) % mirrors.length] }),
      z: () => this.undo(),
      "Shift+z": () => this.redo(),
    };
  }

  use(changes: Partial<Tools>): void {
    const { layer, mirror } = Object.assign(this.tools, changes);
    if ("isBox" in changes) this.anchor = undefined;
    this.bench.setGuides(layer, mirror.includes("x"), mirror.includes("z"));
    if (this.#pointer) this.cursor = this.#aim(this.#pointer);
    this.#point();
  }

  hover(point: ScreenPoint | undefined): void {
    // A finger that lifts has left too, and the keys' cursor must outlast that.
    if (!point && !this.#pointer) return;
    const cursor = point && this.#aim(point);
    this.#pointer = point;
    if (String(cursor) === String(this.cursor)) return;
    this.cursor = cursor;
    this.#point();
  }

  click(point: ScreenPoint, isMouse: boolean): void {
    this.#pointer = isMouse ? point : undefined;
    this.cursor = this.#aim(point);
    this.#press();
    // A finger has no pointer to follow, so its cube stays only to explain a refusal.
    if (!isMouse && !this.objection) this.cursor = undefined;
    this.#point();
  }

  undo(): void {
    const former = this.survey.canUndo ? undefined : this.#former.pop();
    if (former?.text) this.#open(former.name, former.text);
    else if (this.bench.undo()) this.#edited();
  }

  /** The usual shortcuts, which `keys` cannot name. */
  hearUndo(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) this.undo();
    else this.redo();
  }

  redo(): void {
    if (this.bench.redo()) this.#edited();
  }

  startFrom(name: string, text: string): void {
    const { model } = this;
    this.#open(name, text);
    this.#former.push(model);
    this.#desk.refresh();
  }

  /** A drawing that was saved reopens after a reload, until it is put away. */
  save(isOpen: boolean): void {
    if (this.isSaved !== undefined) this.isSaved = saveDrawing(this.#desk.host, this.model.text ?? "", isOpen);
  }

  dispose(): void {
    this.plan.stop();
    this.bench.free();
  }

  #open(name: string, text: string): void {
    const bench = new Workbench(text);
    this.bench.free();
    this.bench = bench;
    this.cursor = this.anchor = undefined;
    // The saved drawing stays as it is until the first stroke on this one.
    this.isSaved = undefined;
    this.#review(name);
    this.#desk.refit();
    this.use({ layer: undefined });
  }

  #aim({ x, y }: ScreenPoint): Voxel | undefined {
    const aimed = this.bench.aim(this.#desk.camera, x, y, this.tools.erases);
    return aimed && ([...aimed] as Voxel);
  }

  /** The first key only brings the cursor out. */
  #move(right: number, up: number, away: number): void {
    const middle = this.survey.resolution >> 1;
    const from = this.cursor ?? this.anchor;
    this.cursor = from
      ? ([...this.bench.nudge(this.#desk.camera, Int32Array.from(from), right, up, away)] as Voxel)
      : [middle, this.tools.layer ?? 0, middle];
    this.#pointer = undefined;
    this.use(this.tools.layer === undefined ? {} : { layer: this.cursor[1] });
  }

  #brush(): Brush | undefined {
    const { erases, isBox, height, mirror } = this.tools;
    const [from, to] = [this.anchor ?? this.cursor, this.cursor ?? this.anchor];
    const mirrors: Brush["mirrors"] = [mirror.includes("x"), mirror.includes("z")];
    return from && to && { erases, corners: [from, to], height: isBox ? height : 1, mirrors };
  }

  #point(): void {
    this.objection = this.bench.point(this.#brush());
    this.#desk.refresh();
  }

  #press(): void {
    const brush = this.cursor && this.#brush();
    this.anchor = this.tools.isBox && !this.anchor ? this.cursor : undefined;
    if (brush && !this.anchor && this.bench.apply(brush)) this.#edited();
    else this.#point();
  }

  #review(name = this.model.name): void {
    this.survey = this.bench.survey();
    this.model = modelOf(name, this.bench.text());
    this.plan.update(this.bench, this.survey, this.model);
    this.#desk.changed();
  }

  #edited(): void {
    this.#review();
    this.isSaved = true;
    this.save(true);
    this.use({});
  }
}
