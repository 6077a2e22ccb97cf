import { growth, isGame, makeChange, type ChangeMade, type Growth } from "#tiles";
import { html, type TemplateResult } from "lit-html";
import { TILES_ATTRIBUTES } from "../../attributes/tiles";
import type { RunTask } from "../../support/errors";
import { runJob } from "../module";
import { MODES, type Settings } from "../settings";
import type { Table } from "../table";
import { Answer } from "./answer";
import { changeMaker } from "./change-maker";
import { growthPanel, type Enquiry } from "./growth";

interface MathematicsEvents {
  runTask: RunTask;
  onAnswer: () => void;
  onChange: () => void;
  chooseGame: (game: string) => void;
}

/** The two modes that have no board. Their figures come from a worker. */
export class Mathematics {
  amount: string = TILES_ATTRIBUTES.amount.default;
  /** In place of the game's values. They need not hold a 1, as a game's must. */
  coins: string | undefined;
  readonly enquiry: Enquiry = { cells: 16, moves: "10,000" };
  readonly #table: Table;
  readonly #settings: Settings;
  readonly #events: MathematicsEvents;
  readonly #change: Answer<ChangeMade>;
  readonly #growth: Answer<Growth>;

  constructor(table: Table, settings: Settings, events: MathematicsEvents) {
    this.#table = table;
    this.#settings = settings;
    this.#events = events;
    this.#change = new Answer(events.runTask, events.onAnswer);
    this.#growth = new Answer(events.runTask, events.onAnswer);
  }

  get description(): string {
    return this.#settings.mode === "change"
      ? `Change for ${this.amount} in ${this.#coins}.`
      : `The maximum total in ${this.#table.status.game}.`;
  }

  get #coins(): string {
    return this.coins ?? this.#table.status.game;
  }

  /** Call when anything that the figures depend on has changed. */
  ask(): void {
    const [{ game }, { mode }, coins, { amount }] = [this.#table.status, this.#settings, this.#coins, this];
    if (mode === "change")
      this.#change.ask(`${coins}~${amount}`, (signal) => runJob(signal, "makeChange", coins, amount));
    if (mode === "maximum") this.#growth.ask(game, (signal) => runJob(signal, "growth", game));
  }

  /** Printing waits for no worker. */
  answerNow(): void {
    if (this.#settings.mode === "change") this.#change.hurry(() => makeChange(this.#coins, this.amount));
    if (this.#settings.mode === "maximum") this.#growth.hurry(() => growth(this.#table.status.game));
  }

  stop(): void {
    this.#change.stop();
    this.#growth.stop();
  }

  template(): TemplateResult {
    const { mode } = this.#settings;
    const update = (target: object, changes: object): void => {
      Object.assign(target, changes);
      this.ask();
      this.#events.onChange();
    };
    const setCoins = (coins: string): void => {
      // Values that can be played with carry over to the other modes.
      if (isGame(coins)) this.#events.chooseGame(coins);
      else update(this, { coins: coins.trim() || undefined });
    };
    const setAmount = (amount: string): void => update(this, { amount });
    const enquire = (changes: Partial<Enquiry>): void => update(this.enquiry, changes);
    const panel =
      mode === "change"
        ? changeMaker(this.#change, { amount: this.amount, coins: this.coins, setAmount, setCoins })
        : growthPanel(this.#growth, this.#table.status, this.enquiry, enquire, this.#events.chooseGame);
    return html`<div class="mathematics" role="group" tabindex="0" aria-label=${MODES[mode]}>${panel}</div>`;
  }
}
