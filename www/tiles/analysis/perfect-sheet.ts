import type { Solution } from "#player";
import { html, nothing, type TemplateResult } from "lit-html";
import { group, help } from "../../exhibit/player";
import { button, segments, stat } from "../../ui/controls";
import { formatInteger } from "../../ui/format";
import { chip } from "../chips";
import type { Figure } from "../figure";
import { formatPercent, formatPoints } from "../ratings";
import type { Session } from "../session";
import type { Sheet } from "./contracts";
import type { PerfectPlay } from "./perfect-play";
import { titledSheet } from "./titled-sheet";

const AIMS = new Map([
  ["points", "Points"],
  ["tile", "The next goal"],
]);

const SIZES = new Map(["2x2", "3x2", "4x2", "3x3"].map((size) => [size, size.replace("x", " × ")]));
/** On more cells than this, solving is not even offered. */
const MAX_CELLS = 10;

/** Solves the board, and shows what the best play can get from it. */
export class PerfectSheet implements Sheet {
  readonly #figure: Figure;
  readonly #session: Session;
  readonly #perfect: PerfectPlay;

  constructor(figure: Figure, session: Session, perfect: PerfectPlay) {
    this.#figure = figure;
    this.#session = session;
    this.#perfect = perfect;
  }

  get isInPlace(): boolean {
    return !this.#session.status.isAbstract;
  }

  async open(): Promise<void> {
    if (await this.#perfect.solved(this.#session.status)) this.#figure.hint();
  }

  template(): TemplateResult {
    const job = this.#perfect.jobFor(this.#session.status);
    const content = job?.value ? this.#solution(job.value.solution) : (job?.status(this.#offer()) ?? this.#offer());
    const resize = (size: string): void => {
      this.#figure.choose({ size });
      this.#figure.openSheet("perfect");
    };
    const sizes = segments("Boards that can be solved", SIZES, this.#session.status.size, resize);
    return titledSheet(this.#figure, "Perfect play", [content, group("Board", sizes)]);
  }

  #offer(): TemplateResult {
    const { status } = this.#session;
    if (status.spawn !== undefined) return html`<p>Only a game with random new tiles can be solved.</p>`;
    if (status.board.flat().length > MAX_CELLS)
      return html`<p>This board has far too many positions to go through. Choose a smaller one.</p>`;
    const solve = async (): Promise<void> => {
      const job = this.#perfect.start(status, "requested");
      this.#figure.renderControls();
      await job.ended;
      if (job.value && job === this.#perfect.jobFor(this.#session.status)) this.#figure.hint();
    };
    return html`<p>Go through every position, so that each move shows its true value and Auto plays perfectly.</p>
      ${button("Solve this board", () => void solve(), { isPrimary: true })}
      ${help("2048 takes seconds on 4 × 2. On 3 × 3 it takes about a minute, and more memory than a phone allows.")}`;
  }

  #solution({ positions, expectedScore, maxTotal, chances }: Solution): TemplateResult {
    const [{ status }, perfect] = [this.#session, this.#perfect];
    const row = ([tile, chance]: [number, number]): TemplateResult =>
      html`<li>
        ${chip(String(tile), status)}
        <span class="meter"><i .style=${`width: ${100 * chance}%`}></i></span>
        <span>${formatPercent(chance, 1)}</span>
      </li>`;
    const aimAt = (aim: string): void => {
      perfect.aimsAtTile = aim === "tile";
      this.#figure.hint();
    };
    return html`<dl class="figures">
        ${stat("Mean score", formatPoints(expectedScore))} ${stat("Largest total", formatInteger(maxTotal))}
        ${stat("Positions", formatInteger(positions))}
      </dl>
      ${group("Play for", segments("Play for", AIMS, perfect.aimsAtTile ? "tile" : "points", aimAt))}
      ${group(
        `Best chances, from ${status.opening ? "the start" : "the deal"}`,
        html`<ul class="chances">
          ${chances.map(row)}
        </ul>`,
      )}
      ${status.size === "2x2" ? button("Show the whole game", () => this.#figure.openSheet("graph")) : nothing}`;
  }
}
