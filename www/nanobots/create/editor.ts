import { EditorScene, type Brush, type DrawingStatus } from "#editor";
import type { ScreenPoint } from "../../ui/orbit";
import { customModel, textOf, type NamedModel } from "../files/model";
import type { Framing } from "../framing";
import type { Figure } from "../mode";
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

/** A drawing, with the cursor and the tools that change it. */
export class Editor {
  scene: EditorScene;
  status: DrawingStatus;
  model: NamedModel;
  readonly plan: LivePlan;
  readonly tools: Tools = { erases: false, isBox: false, height: 1, mirror: "none", layer: undefined };
  cursor: Voxel | undefined;
  /** A box's first corner. */
  anchor: Voxel | undefined;
  /** Why the cursor is red. */
  warning: string | undefined;
  /** `undefined` until there is something to save. */
  isSaved: boolean | undefined;
  readonly #figure: Figure;
  readonly #framing: Framing;
  /** The drawings that `startFrom` replaced, for Undo to bring back. */
  readonly #replaced: NamedModel[] = [];
  /** Where the mouse is. */
  #pointer: ScreenPoint | undefined;

  constructor(figure: Figure, framing: Framing, model: NamedModel) {
    this.#figure = figure;
    this.#framing = framing;
    this.scene = new EditorScene(model.bytes);
    this.scene.showDefects();
    this.status = this.scene.status();
    this.model = customModel(model.name, this.scene.model());
    this.plan = new LivePlan(figure);
    this.plan.update(this.scene, this.status, this.model);
  }

  get canUndo(): boolean {
    return this.status.canUndo || this.#replaced.length > 0;
  }

  /** Naming `isBox`, even unchanged, abandons a box that has only its first corner. */
  use(changes: Partial<Tools>): void {
    const { layer, mirror } = Object.assign(this.tools, changes);
    if ("isBox" in changes) this.anchor = undefined;
    this.scene.setGuides(layer, mirror.includes("x"), mirror.includes("z"));
    if (this.#pointer) this.cursor = this.#voxelAt(this.#pointer);
    this.#previewBrush();
  }

  hover(point: ScreenPoint | undefined): void {
    // Lifting a finger also counts as leaving, which must not remove a cursor that the keys placed.
    if (!point && !this.#pointer) return;
    const cursor = point && this.#voxelAt(point);
    this.#pointer = point;
    if (String(cursor) === String(this.cursor)) return;
    this.cursor = cursor;
    this.#previewBrush();
  }

  click(point: ScreenPoint, isMouse: boolean): void {
    this.#pointer = isMouse ? point : undefined;
    this.cursor = this.#voxelAt(point);
    this.applyAtCursor();
    // After a tap the cursor stays only if it has a warning to show.
    if (!isMouse && !this.warning) this.cursor = undefined;
    this.#previewBrush();
  }

  /** If there is no cursor yet, this only puts one in the middle. */
  moveCursor(right: number, up: number, away: number): void {
    const middle = this.status.resolution >> 1;
    const from = this.cursor ?? this.anchor;
    this.cursor = from
      ? ([...this.scene.moveCursor(this.#framing.camera, Int32Array.from(from), right, up, away)] as Voxel)
      : [middle, this.tools.layer ?? 0, middle];
    this.#pointer = undefined;
    this.use(this.tools.layer === undefined ? {} : { layer: this.cursor[1] });
  }

  /** Makes a stroke, or sets a box's first corner. */
  applyAtCursor(): void {
    const brush = this.cursor && this.#brush();
    this.anchor = this.tools.isBox && !this.anchor ? this.cursor : undefined;
    if (brush && !this.anchor && this.scene.apply(brush)) this.#onEdited();
    else this.#previewBrush();
  }

  undo(): void {
    const replaced = this.status.canUndo ? undefined : this.#replaced.pop();
    if (replaced) this.#open(replaced);
    else if (this.scene.undo()) this.#onEdited();
  }

  redo(): void {
    if (this.scene.redo()) this.#onEdited();
  }

  startFrom(model: NamedModel): void {
    const replaced = this.model;
    this.#open(model);
    this.#replaced.push(replaced);
    this.#figure.refresh();
  }

  /** A drawing that is saved with `isOpen` reopens after a reload. */
  save(isOpen: boolean): void {
    if (this.isSaved !== undefined) this.isSaved = saveDrawing(this.#figure.host, textOf(this.model), isOpen);
  }

  dispose(): void {
    this.plan.stop();
    this.scene.free();
  }

  #open({ name, bytes }: NamedModel): void {
    const scene = new EditorScene(bytes);
    this.scene.free();
    this.scene = scene;
    this.cursor = this.anchor = undefined;
    // The saved drawing stays as it is until the first stroke on this one.
    this.isSaved = undefined;
    this.#readScene(name);
    this.#framing.reset("fitted");
    this.use({ layer: undefined });
  }

  #voxelAt({ x, y }: ScreenPoint): Voxel | undefined {
    const voxel = this.scene.voxelAt(this.#framing.camera, x, y, this.tools.erases);
    return voxel && ([...voxel] as Voxel);
  }

  #brush(): Brush | undefined {
    const { erases, isBox, height, mirror } = this.tools;
    const [from, to] = [this.anchor ?? this.cursor, this.cursor ?? this.anchor];
    const mirrors: Brush["mirrors"] = [mirror.includes("x"), mirror.includes("z")];
    return from && to && { erases, corners: [from, to], height: isBox ? height : 1, mirrors };
  }

  #previewBrush(): void {
    this.warning = this.scene.previewBrush(this.#brush());
    this.#figure.refresh();
  }

  #readScene(name = this.model.name): void {
    this.scene.showDefects();
    this.status = this.scene.status();
    this.model = customModel(name, this.scene.model());
    this.plan.update(this.scene, this.status, this.model);
    this.#figure.notices.clear();
    this.#figure.changed();
  }

  #onEdited(): void {
    this.#readScene();
    this.isSaved = true;
    this.save(true);
    this.use({});
  }
}
