import { TilesScene, type Canvas, type Picture, type Renderer, type TilesStatus } from "#core";
import { html, nothing, type TemplateResult } from "lit-html";
import styles from "../../assets/styles/tiles.css";
import { loadCore } from "../runtime/core";
import { prefersMotion } from "../runtime/stage";
import { button, grouped, iconButton, stat } from "../ui/controls";
import { Exhibit } from "../ui/exhibit";
import { listenForKeys } from "../ui/keys";
import { listenForSwipes, type Direction } from "./swipes";

export type { Direction };

const KEYS: Record<Direction, string[]> = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
};

export async function create(host: HTMLElement, card: HTMLElement): Promise<TilesExhibit> {
  await loadCore();
  return new TilesExhibit(host, card);
}

function newScene(attribute: (name: string) => string | null): TilesScene {
  const seed = attribute("seed") ?? String(crypto.getRandomValues(new BigUint64Array(1)));
  return new TilesScene(attribute("game") ?? "2048", attribute("size") ?? "4", seed);
}

export class TilesExhibit extends Exhibit {
  #scene = newScene(() => null);
  #isPlayingOn = false;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, [styles], "Sliding tile board. The arrow keys slide the tiles, and Z undoes a move.");
    listenForSwipes(this.stage.canvas, (direction) => this.move(direction));
    // On the card, so that the keys go on working after a click on one of its buttons.
    listenForKeys(card, { KeyZ: () => this.undo() });
    for (const [direction, codes] of Object.entries(KEYS)) {
      listenForKeys(card, Object.fromEntries(codes.map((code) => [code, () => this.move(direction as Direction)])));
    }
  }

  get status(): TilesStatus {
    return this.#scene.status();
  }

  applyAttributes(): void {
    const scene = newScene((name) => this.host.getAttribute(name));
    this.#scene.free();
    this.#scene = scene;
    this.#isPlayingOn = false;
    this.clearProblem();
    this.changed();
  }

  move(direction: Direction): void {
    const hadWon = this.status.isWon;
    if (!this.#scene.play(direction, prefersMotion())) return;
    this.#isPlayingOn = hadWon;
    this.changed();
  }

  undo(): void {
    if (this.#scene.undo()) this.changed();
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture {
    return this.#scene.draw(renderer, canvas);
  }

  protected template(): TemplateResult {
    const status = this.status;
    const rows = status.board.map((row) => row.map((value) => value || "blank").join(" "));
    return html`
      <div class="bar top">
        <dl class="stats">${stat("Score", grouped(status.score))}</dl>
        ${iconButton("undo", "Undo", () => this.undo(), { isAvailable: status.canUndo, key: "Z" })}
        ${button("New game", () => this.#restart())}
      </div>
      <div class="scene">${this.stage.canvas} ${this.#ending(status)} ${this.messages()}</div>
      <p class="hint">
        <span class="for-mouse idle">Click the board, then slide the tiles with the arrow keys</span>
        <span class="for-mouse engaged">Equal tiles merge. Can you make ${status.goal}?</span>
        <span class="for-touch">Swipe to slide. Equal tiles merge.</span>
      </p>
      <p class="unseen" role="status">Score ${status.score}. ${rows.join(". ")}</p>
    `;
  }

  #ending({ isOver, isWon, goal, score }: TilesStatus): TemplateResult | typeof nothing {
    if (!isOver && (!isWon || this.#isPlayingOn)) return nothing;
    const carryOn = (): void => {
      this.stage.canvas.focus();
      this.#isPlayingOn = true;
      if (isOver) this.#restart();
      else this.refresh();
    };
    return html`<div class="ending" role="status">
      <strong>${isOver ? "No moves left" : `You made ${goal}!`}</strong>
      <span>${grouped(score)} points</span>
      ${button(isOver ? "Play again" : "Keep playing", carryOn, { isPrimary: true })}
    </div>`;
  }

  #restart(): void {
    this.#scene.restart(prefersMotion());
    this.changed();
  }
}
