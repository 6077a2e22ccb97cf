import { isGame, makeChange, maxCells, maximumTable, type ChangeReport, type MaximumTable } from "#tiles";
import { html, type TemplateResult } from "lit-html";
import { TILES_ATTRIBUTES } from "../../attributes/tiles";
import type { Highlights } from "../../exhibit/highlights";
import type { SlidingTotals } from "../analysis/contracts";
import type { Figure } from "../figure";
import { runJob } from "../module";
import type { Session } from "../session";
import { MODES, type Settings } from "../settings";
import { changePanel, payments, type ChangeForm } from "./change-panel";
import { JobResult } from "./job-result";
import { maximumPanel, plot, SLIDING_BOARDS, type MaximumForm } from "./maximum-panel";

/** The two modes that have no board, Change and Maximum. A worker computes what they show. */
export class Mathematics implements ChangeForm, MaximumForm {
  amount: string = TILES_ATTRIBUTES.amount.default;
  coins: string | undefined;
  cells = 16;
  moves = "10,000";
  readonly change: JobResult<ChangeReport>;
  readonly maximum: JobResult<MaximumTable>;
  sliding: SlidingTotals | undefined;
  readonly #figure: Figure;
  readonly #session: Session;
  readonly #settings: Settings;

  constructor(figure: Figure, session: Session, settings: Settings) {
    this.#figure = figure;
    this.#session = session;
    this.#settings = settings;
    this.change = new JobResult(figure);
    this.maximum = new JobResult(figure);
  }

  get highlights(): Highlights {
    return this.#figure.highlights;
  }

  get isEditable(): boolean {
    return !this.#figure.presentation.isBare;
  }

  get description(): string {
    return this.#settings.mode === "change"
      ? `Change for ${this.amount} in ${this.#coinsInUse}.`
      : `The maximum total in ${this.#session.status.game}.`;
  }

  get #coinsInUse(): string {
    return this.coins ?? this.#session.status.game;
  }

  /** Call when the mode, the game, the coins or the amount may have changed. */
  recompute(): void {
    const [{ game }, { mode }, coins, amount] = [this.#session.status, this.#settings, this.#coinsInUse, this.amount];
    if (mode === "change")
      this.change.request(`${coins}~${amount}`, (signal) => runJob(signal, "makeChange", coins, amount));
    if (mode === "maximum")
      this.maximum.request(game, (signal) => runJob(signal, "maximumTable", game, String(maxCells())));
    if (mode === "maximum" && this.isEditable && !this.#figure.presentation.only && this.cells in SLIDING_BOARDS)
      void this.#figure.runTask(() => this.#prepareSliding());
  }

  async #prepareSliding(): Promise<void> {
    this.sliding = (await this.#figure.analysis()).slidingMaximum;
    const size = SLIDING_BOARDS[this.cells];
    if (size) this.sliding.prepare(this.#session.status, size, this.cells);
    this.#figure.renderControls();
  }

  /** For printing, which cannot wait for a worker's first result. */
  computeNow(): void {
    if (this.#settings.mode === "change") this.change.fillNow(() => makeChange(this.#coinsInUse, this.amount));
    if (this.#settings.mode === "maximum")
      this.maximum.fillNow(() => maximumTable(this.#session.status.game, String(maxCells())));
  }

  cancel(): void {
    this.change.cancel();
    this.maximum.cancel();
  }

  edit(changes: Partial<Pick<Mathematics, "amount" | "coins" | "cells" | "moves">>): void {
    Object.assign(this, changes);
    this.recompute();
    this.#figure.changed();
  }

  setCoins(coins: string): void {
    // Coins that can also be tiles become the game, and so carry over to the other modes.
    if (isGame(coins)) this.setGame(coins);
    else this.edit({ coins: coins.trim() || undefined });
  }

  setGame(game: string): void {
    this.#figure.choose({ game });
  }

  /** Just the coins, or just the chart. */
  alone(): TemplateResult | undefined {
    const [isChange, { change, maximum }] = [this.#settings.mode === "change", this];
    const { error } = isChange ? change : maximum;
    if (error) return html`<p class="bad" role="alert">${error}</p>`;
    if (isChange) return change.value && html`<div role="status">${payments(change.value, this.highlights)}</div>`;
    return maximum.value && plot(maximum.value.rows, this.cells);
  }

  template(): TemplateResult {
    const { mode } = this.#settings;
    const panel =
      mode === "change" ? changePanel(this.change, this) : maximumPanel(this.maximum, this.#session.status, this);
    return html`<div class="mathematics" role="group" tabindex="0" aria-label=${MODES[mode]}>${panel}</div>`;
  }
}
