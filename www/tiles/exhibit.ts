import { mostCells, tileGames, type Canvas, type Picture, type Renderer } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import mathematicsStyles from "../../assets/styles/tiles-mathematics.css";
import styles from "../../assets/styles/tiles.css";
import { AttributeReader } from "../attributes/reader";
import type { Handlers, Name, ReopeningName, StateValues } from "../attributes/table";
import { TILES_ATTRIBUTES, type TilesAttributes } from "../attributes/tiles";
import { Exhibit } from "../exhibit/exhibit";
import { figureName } from "../state/fragment";
import { linkedGame, replayLink } from "../state/game-link";
import { withContext } from "../support/errors";
import { prefersMotion } from "../support/motion";
import { dropdown, iconButton, tabs } from "../ui/controls";
import type { Clip } from "../ui/clip";
import type { Playback } from "../ui/playback";
import { Helper } from "./helper";
import { Input } from "./input";
import { ledger } from "./ledger";
import { Mathematics } from "./mathematics/mathematics";
import { module } from "./module";
import { optionsSheet } from "./options";
import { actionBar, ending, forScreenReaders, prompt, scoreBar } from "./play-bars";
import { MODES, Settings } from "./settings";
import { Table, type Choice } from "./table";

export async function create(host: HTMLElement, card: HTMLElement): Promise<TilesExhibit> {
  await module.load();
  return new TilesExhibit(host, card);
}

export class TilesExhibit extends Exhibit<TilesAttributes> {
  readonly table = new Table({
    onChange: () => {
      this.#helper.forget();
      this.changed();
    },
    onTrouble: (message) => this.report(message),
  });
  readonly #start = (work: () => Promise<void>): void => void this.runTask(work);
  readonly #helper: Helper = new Helper(this.table, this.#start, () => this.refresh());
  readonly #settings = new Settings(this.table);
  readonly #mathematics = new Mathematics(this.table, this.#settings, {
    runTask: (work) => this.runTask(work),
    onAnswer: () => this.renderControls(),
    onChange: () => this.changed(),
    chooseGame: (game) => this.#choose({ game }),
  });
  readonly #input: Input;
  /** The last list of values that was typed, which stays in the menu. */
  #ownGame: string | undefined;
  #showsOptions = false;
  #showsBridges = true;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, {
      attributes: new AttributeReader(host, TILES_ATTRIBUTES, { cells: () => [1, mostCells()] }),
      styles: [styles, mathematicsStyles],
      stageLabel: "Tile board. The arrow keys move, Z undoes and Y redoes.",
      module,
    });
    this.#input = new Input(card, this.stage.canvas, this.table, this.#helper, () => this.refresh());
    card.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !this.#showsOptions) return;
      this.#showOptions(false);
      card.querySelector<HTMLElement>(".opens-options button")?.focus();
    });
  }

  override connect(signal: AbortSignal): void {
    super.connect(signal);
    const closeOptions = (event: Event): void => {
      const own = [...this.card.querySelectorAll(".options, .opens-options")];
      if (this.#showsOptions && !own.some((part) => event.composedPath().includes(part))) this.#showOptions(false);
    };
    addEventListener("click", closeOptions, { signal, capture: true });
    addEventListener("storage", () => this.table.sync(), { signal });
    addEventListener("hashchange", () => void this.runTask(() => this.#followLink()), { signal });
  }

  override dispose(): void {
    super.dispose();
    this.#helper.forget();
    this.#mathematics.stop();
    this.table.free();
  }

  override print(): void {
    this.#mathematics.answerNow();
    super.print();
  }

  override get timeline(): Playback | undefined {
    return this.table.replay;
  }

  override get isRestorable(): boolean {
    return !this.table.isUnsaved;
  }

  override get canRecord(): boolean {
    return this.#settings.hasBoard && (this.table.replay?.length ?? this.table.status.moves) > 0;
  }

  protected stateValues(): StateValues<TilesAttributes> {
    const [{ mode, state }, { amount, coins, enquiry }] = [this.#settings, this.#mathematics];
    return {
      ...state,
      bridges: this.#showsBridges ? "show" : "hide",
      amount: mode === "change" ? amount : undefined,
      coins: mode === "change" ? coins : undefined,
      cells: mode === "maximum" ? enquiry.cells : undefined,
    };
  }

  override description(): string {
    const { board, score, game } = this.table.status;
    if (!this.#settings.hasBoard) return this.#mathematics.description;
    const rows = board.map((row) => row.map((value) => (value === "0" ? "·" : value)).join("\t"));
    return `Tiles (${game}), score ${score}:\n${rows.join("\n")}`;
  }

  protected applyAttributes(changed: ReadonlySet<Name<TilesAttributes>>): void {
    const { attributes, table } = this;
    const handlers: Handlers<TilesAttributes> = {
      amount: (amount) => (this.#mathematics.amount = amount),
      coins: (coins) => (this.#mathematics.coins = coins),
      replay: (replay) => replay && withContext("replay", () => this.#watch(replay)),
      step: (step) => table.replay?.jumpTo(step),
      autoplay: (isOn) => {
        if (isOn && prefersMotion()) table.replay?.play();
        else if (table.replay?.direction) table.replay.pause();
      },
      bridges: (bridges) => (this.#showsBridges = bridges === "show"),
      cells: (cells = table.status.board.flat().length) => (this.#mathematics.enquiry.cells = cells),
    };
    // Opening a game starts the change-maker's job, so its inputs are set first.
    const isEarly = (name: string): boolean => name === "amount" || name === "coins";
    this.applyEach(handlers, (name) => changed.has(name) && isEarly(name));
    if (changed.has("replay") && !attributes.get("replay") && table.replay) table.stopWatching();
    if (attributes.reopening.some((name) => changed.has(name))) {
      this.#setUp(() => this.#openAttributes());
      void this.runTask(() => this.#followLink());
    }
    this.applyEach(handlers, (name) => changed.has(name) && !isEarly(name) && (name !== "step" || !!table.replay));
    this.#ask();
  }

  /** A game that is being played is recorded as its replay. */
  protected override clip(): Clip {
    const { table } = this;
    const wasReplaying = table.replay !== undefined;
    if (!wasReplaying) this.#watch(table.shared);
    const clip = super.clip();
    return wasReplaying ? clip : { ...clip, restore: () => table.stopWatching() };
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture {
    const { table } = this;
    table.replay?.tick(canvas.now);
    this.#helper.tick(canvas.now);
    const picture = table.scene.draw(renderer, canvas, this.#showsBridges, this.#input.cursor);
    return {
      ...picture,
      moving: picture.moving || this.#helper.activity !== undefined || table.replay?.isMoving === true,
    };
  }

  protected template(): TemplateResult {
    const { game } = this.table.status;
    const games = new Map(tileGames().map(({ name, title }) => [name, title]));
    const isOwnCoins = this.#settings.mode === "change" && this.#mathematics.coins !== undefined;
    if (!games.has(game)) this.#ownGame = game;
    if (this.#ownGame) games.set(this.#ownGame, this.#ownGame.replaceAll(",", ", "));
    if (isOwnCoins) games.set("", "Your own coins");
    const toggleOptions = (): void => this.#showOptions(!this.#showsOptions);
    const options = iconButton("settings", "Options", toggleOptions, { isPressed: this.#showsOptions });
    return html`
      <div class="header" part="toolbar">
        ${tabs(MODES, this.#settings.mode, (mode) => this.#setUp(() => this.#settings.change({}, mode)))}
        <div class="row">
          ${dropdown("Game", games, isOwnCoins ? "" : game, (game) => this.#choose({ game }))}
          ${this.#settings.hasBoard ? html`<span class="opens-options">${options}</span>` : nothing}
          ${this.shows("toolbar") ? this.cornerButtons() : nothing}
        </div>
      </div>
      ${this.shows("toolbar") ? nothing : this.cornerButtons()} ${this.notices.banner()}
      <div class="body">
        ${this.#settings.hasBoard ? this.#board() : this.#mathematics.template()}
        ${this.#showsOptions && this.#settings.hasBoard ? this.#options() : nothing}
      </div>
    `;
  }

  #board(): TemplateResult {
    const { table } = this;
    const refocus = (): void => {
      this.focus();
      this.renderControls();
    };
    const isQuiet = this.#helper.activity !== undefined || table.replay?.direction !== undefined;
    return html`<div class="play">
      ${scoreBar(table, this.#helper)}
      <div class="scene">
        ${this.stage.canvas} ${this.notices.fallback()} ${this.#helper.activity ? nothing : ending(table, refocus)}
      </div>
      <p class="hint" part="legend" role="status">${prompt(table, this.#helper)}</p>
      <div class="actions" part="timeline">${actionBar(table, this.#helper)}</div>
      ${ledger(table.status)} ${forScreenReaders(table.status, this.#input.cursor, isQuiet)}
    </div>`;
  }

  #showOptions(isShown: boolean): void {
    this.#showsOptions = isShown;
    this.renderControls();
  }

  #options(): TemplateResult {
    const { table } = this;
    const shared = table.scene.share();
    return optionsSheet({
      status: table.status,
      showsBridges: this.#showsBridges,
      link: replayLink(this.host, shared),
      choose: (changes) => this.#choose(changes),
      toggleBridges: () => {
        this.#showsBridges = !this.#showsBridges;
        this.changed();
      },
      watch: () => {
        this.#showsOptions = false;
        this.#watch(shared);
      },
      copy: (text) => this.#start(() => navigator.clipboard.writeText(text)),
    });
  }

  #choose(changes: Partial<Choice>): void {
    if (changes.game !== undefined) this.#mathematics.coins = undefined;
    this.#setUp(() => this.#settings.change(changes, this.#settings.mode));
  }

  #openAttributes(): void {
    const { attributes } = this;
    // Defaults are left open, since `start` may bring other values.
    const { mode, ...choice } = {
      mode: attributes.given("mode"),
      game: attributes.given("game"),
      size: attributes.given("size"),
      seed: attributes.given("seed"),
      merge: attributes.given("merge"),
      start: attributes.given("start"),
    } satisfies Record<ReopeningName<TilesAttributes>, unknown>;
    const isSnapshot = attributes.reopening.some((name) => attributes.isOverridden(name));
    this.#settings.begin(choice, mode, figureName(this.host), isSnapshot);
  }

  #setUp(open: () => void): void {
    void this.runTask(() => {
      this.notices.clear();
      this.#helper.activity = this.#input.cursor = undefined;
      open();
      this.#mathematics.enquiry.cells = this.table.status.board.flat().length;
      this.#ask();
    });
  }

  #ask(): void {
    this.#mathematics.ask();
    this.refresh();
  }

  #watch(shared: string): void {
    this.#helper.activity = undefined;
    this.table.watch(shared);
  }

  #followLink(): void {
    const shared = linkedGame(this.host);
    if (shared === undefined) return;
    this.host.scrollIntoView({ block: "center" });
    withContext("The link", () => this.#watch(shared));
  }
}
