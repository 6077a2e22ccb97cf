import type { Button, Camera, Cell, Choice, Outlook, PilotBot, Tool } from "#pilot";
import { prefersMotion } from "../../support/motion";
import type { ScreenPoint } from "../../ui/orbit";
import { Playback, type Tempo } from "../../ui/playback";
import type { Attempt } from "./attempt";

const STEPS_PER_SECOND = 3.5;
const MAX_ANIMATION_SECONDS = 1.6;

const cellOf = ({ x, y, z }: PilotBot): Cell => [x, y, z];
const isInAir = (tool: Tool): boolean => tool === "move" || tool === "fission";
const isGroup = (tool: Tool): boolean => tool === "groupFill" || tool === "groupVoid";

/** Turns the reader's clicks and keys into the actions of an attempt. */
export class Pilot {
  readonly attempt: Attempt;
  /** In the order of their buttons. */
  readonly tools: Tool[];
  /** Through the attempt's own steps. */
  readonly timeline: Playback;
  /** Through the last action. */
  readonly animation: Playback;
  choice: Choice;
  /** What the action at the cursor, or that of the button under the pointer, would do. */
  outlook: Outlook | undefined;
  /** A remark on what has just happened. */
  note: string | undefined;
  /** While a hint is on show, the pointer does not move the cursor. */
  isHinting = false;
  /** The button that is hovered, hinted at or has just been refused. */
  button: Button | undefined;
  readonly #camera: Camera;
  readonly #onChange: (isWork: boolean) => void;
  /** Where the keys go on from, once the cursor is hidden. */
  #lastCell: Cell | undefined;

  /** `onChange` is told whether the attempt itself has changed. */
  constructor(attempt: Attempt, camera: Camera, tempo: Tempo, onChange: (isWork: boolean) => void) {
    const { level } = attempt.puzzle;
    this.attempt = attempt;
    this.#camera = camera;
    this.#onChange = onChange;
    this.tools = attempt.scene.tools().filter((tool) => level?.tools.includes(tool) ?? true);
    this.timeline = new Playback(tempo, () => onChange(true));
    this.timeline.speed = STEPS_PER_SECOND;
    this.animation = new Playback(tempo, () => undefined);
    const tool = level?.tools[0] ?? (attempt.puzzle.target ? "fill" : "void");
    this.choice = { tool, bot: 1, layer: undefined, anchor: undefined, seeds: undefined, cursor: undefined };
    this.#reset();
    this.#look();
  }

  get bot(): PilotBot | undefined {
    return this.attempt.status.bots.find((bot) => bot.id === this.choice.bot);
  }

  /** The layer that the slider shows, or `undefined` for all of them. */
  get layer(): number | undefined {
    return this.choice.layer ?? (isInAir(this.choice.tool) ? this.bot?.y : undefined);
  }

  get hasFlip(): boolean {
    return this.attempt.puzzle.level?.hasFlip ?? true;
  }

  use(tool: Tool): void {
    if (this.tools.includes(tool)) this.#choose({ tool, layer: undefined, anchor: undefined, cursor: undefined });
  }

  select(bot: number): void {
    this.#lastCell = undefined;
    this.#choose({ bot, seeds: undefined, cursor: undefined });
  }

  selectNext(): void {
    const { bots } = this.attempt.status;
    this.select((bots.find(({ id }) => id > this.choice.bot) ?? bots[0])?.id ?? 1);
  }

  showLayer(layer: number): void {
    const isAll = !isInAir(this.choice.tool) && layer >= this.attempt.scene.resolution() - 1;
    this.#choose({ layer: isAll ? undefined : layer, cursor: undefined });
  }

  handOn(seeds: number | undefined): void {
    this.#choose({ seeds });
  }

  cancel(): void {
    this.#choose({ anchor: undefined, cursor: undefined });
  }

  hover(point: ScreenPoint | undefined): void {
    if (this.isHinting) return;
    const { cell } = point ? this.#aim(point) : {};
    if (String(cell) !== String(this.choice.cursor)) this.#choose({ cursor: cell });
  }

  hoverButton(button: Button | undefined): void {
    if (!this.isHinting) this.#choose({}, button);
  }

  click(point: ScreenPoint): void {
    const { cell, bot } = this.#aim(point);
    if (bot !== undefined) {
      this.select(bot);
      return;
    }
    this.#choose({ cursor: cell });
    if (cell) this.confirm();
  }

  /** The directions are as the camera sees them. */
  moveCursor(right: number, up: number, away: number): void {
    const { choice, bot, attempt } = this;
    if (!bot) return;
    const from = Int32Array.from(choice.cursor ?? this.#lastCell ?? cellOf(bot));
    const cursor = [...attempt.scene.moveCursor(this.#camera, from, right, up, away)] as Cell;
    this.#choose({ cursor, layer: this.#layerFor(choice.tool, cursor, bot) });
  }

  /** Carries out the hint, or uses the tool at the cursor. */
  confirm(): void {
    const { tool, anchor, cursor } = this.choice;
    if (this.isHinting && this.button) this.press(this.button);
    else if (!cursor) this.moveCursor(0, 0, 0);
    else if (isGroup(tool) && !anchor) this.#choose({ anchor: cursor, cursor: undefined });
    else if (String(anchor) === String(cursor)) this.cancel();
    else this.#act(undefined);
  }

  press(button: Button): void {
    if (button !== "flip" || this.hasFlip) this.#act(button);
  }

  hint(): void {
    const hint = this.attempt.scene.hint(this.choice);
    if (typeof hint === "string") {
      this.#choose({ anchor: undefined, cursor: undefined }, hint, true);
    } else if (hint?.cursor) {
      const bot = this.attempt.status.bots.find(({ id }) => id === hint.bot);
      this.#choose({ ...hint, layer: this.#layerFor(hint.tool, hint.cursor, bot) }, undefined, true);
    } else if (!this.attempt.status.isFinished) {
      this.cancel();
      this.note = "There is no easy way on from here. Undo a few actions.";
      this.#onChange(false);
    }
  }

  /** Undoes this many actions, or with a negative number redoes them. */
  undo(count: number): void {
    this.attempt.sync();
    const { done, actions } = this.attempt.status;
    const next = Math.max(0, Math.min(actions, done - count));
    if (next !== done) this.attempt.goTo(next);
    this.#afterChange();
  }

  restoreBest(): void {
    this.attempt.sync();
    this.attempt.restoreBest();
    this.#afterChange();
  }

  /** Takes up what another tab has saved. */
  sync(): void {
    if (this.attempt.sync()) this.#afterChange();
  }

  /** A layer at which `cell` can be seen and clicked. */
  #layerFor(tool: Tool, [, y]: Cell, bot: PilotBot | undefined): number | undefined {
    if (isInAir(tool)) return y === bot?.y ? undefined : y;
    const layer = isInAir(this.choice.tool) ? undefined : this.choice.layer;
    return layer === undefined ? undefined : Math.max(layer, y);
  }

  /** The cell that a click there would use, or else the bot that it would select. */
  #aim({ x, y }: ScreenPoint): { cell?: Cell; bot?: number } {
    const [{ scene, status }, { choice }] = [this.attempt, this];
    const id = scene.botAt(this.#camera, choice.layer, x, y);
    const other = status.bots.find((bot) => bot.id === id && id !== choice.bot);
    if (choice.tool === "fusion") return { cell: other && cellOf(other) };
    // A group's bots are chosen for it.
    if (other && !isGroup(choice.tool)) return { bot: other.id };
    const cell = status.isFinished ? undefined : scene.cellAt(this.#camera, choice, x, y);
    return { cell: cell && ([...cell] as Cell) };
  }

  #act(button: Button | undefined): void {
    // The reader aimed at the attempt that they saw, not at one that another tab has made of it.
    if (this.attempt.sync()) {
      this.#afterChange();
      return;
    }
    this.#choose({}, button);
    if (!this.outlook?.isAccepted) return;
    const [{ attempt, choice, animation }, before] = [this, this.attempt.status];
    const [start, end] = attempt.act(choice, button);
    const { bots, steps, isFinished } = attempt.status;
    if (!button && choice.tool === "fission") {
      // Splitting the bot with the most seeds doubles the crew in each step.
      const [richest] = [...bots].sort((a, b) => b.seeds.length - a.seeds.length);
      const next = attempt.puzzle.level?.tools[1] ?? (attempt.puzzle.target ? "fill" : "void");
      this.choice = { ...choice, ...(richest?.seeds.length ? { bot: richest.id } : { tool: next }) };
      this.#lastCell = undefined;
    } else if (!button && choice.tool === "fusion") {
      this.choice = { ...choice, bot: bots.find((bot) => String(cellOf(bot)) === String(choice.cursor))?.id ?? 1 };
    }
    if (isInAir(choice.tool)) this.choice.layer = undefined;
    this.#reset();
    if (steps === before.steps && !isFinished && bots.length > 1)
      this.note = "That took no extra step: the bots work at once.";
    if (prefersMotion()) {
      animation.reset(end, start);
      animation.speed = Math.max(STEPS_PER_SECOND, (end - start) / MAX_ANIMATION_SECONDS);
      animation.play(1, { mayLoop: false });
    }
    this.#look();
    this.#onChange(true);
  }

  #afterChange(): void {
    this.#reset();
    this.#look();
    this.#onChange(true);
  }

  /** Drops whatever belonged to the attempt as it was. */
  #reset(): void {
    const { steps, bots } = this.attempt.status;
    const bot = (this.bot ?? bots[0])?.id ?? 1;
    this.choice = { ...this.choice, bot, anchor: undefined, seeds: undefined, cursor: undefined };
    this.note = this.button = undefined;
    this.isHinting = false;
    this.timeline.reset(steps, steps);
    this.animation.reset(0);
  }

  #choose(changes: Partial<Choice>, button?: Button, isHint = false): void {
    this.choice = { ...this.choice, ...changes };
    this.#lastCell = this.choice.cursor ?? this.#lastCell;
    this.button = button;
    this.isHinting = isHint;
    if (this.choice.cursor ?? button) this.note = undefined;
    this.#look();
    this.#onChange(false);
  }

  #look(): void {
    this.outlook = this.attempt.scene.choose(this.choice, this.button);
  }
}
