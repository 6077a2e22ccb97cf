import { mostCells, tileGames, type Canvas, type Picture, type Renderer } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import mathematicsStyles from "../../assets/styles/tiles-mathematics.css";
import styles from "../../assets/styles/tiles.css";
import { Exhibit } from "../exhibit/exhibit";
import { attributeOf, isSet, numberWithin, oneOf, overridesOf, wholeNumberOf, type State } from "../state/attributes";
import { figureName } from "../state/fragment";
import { linkedGame, linkTo } from "../state/game-link";
import { blaming } from "../support/errors";
import { prefersMotion } from "../support/motion";
import { choice, iconButton, tabs } from "../ui/controls";
import type { Film } from "../ui/film";
import type { Playback } from "../ui/playback";
import { Helper } from "./helper";
import { Input } from "./input";
import { ledger } from "./ledger";
import { Mathematics, USUAL_AMOUNT } from "./mathematics/mathematics";
import { module } from "./module";
import { optionsSheet } from "./options";
import { actionBar, ending, forScreenReaders, prompt, scoreBar } from "./play-bars";
import { MODES, Settings, type Mode } from "./settings";
import { Table, type Choice } from "./table";

const SETUP_ATTRIBUTES = ["game", "size", "seed", "merge", "mode", "start"];

export async function create(host: HTMLElement, card: HTMLElement): Promise<TilesExhibit> {
  await module.load();
  return new TilesExhibit(host, card);
}

export class TilesExhibit extends Exhibit {
  readonly table = new Table({
    onChange: () => {
      this.#helper.forget();
      this.changed();
    },
    onTrouble: (message) => this.report(message),
  });
  readonly #start = (work: () => Promise<void>): void => void this.attempt(work);
  readonly #helper: Helper = new Helper(this.table, this.#start, () => this.refresh());
  readonly #settings = new Settings(this.table);
  readonly #mathematics = new Mathematics(this.table, this.#settings, {
    attempt: (work) => this.attempt(work),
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
    super(host, card, [styles, mathematicsStyles], "Tile board. The arrow keys move, Z undoes and Y redoes.", module);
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
    addEventListener("hashchange", () => void this.attempt(() => this.#followLink()), { signal });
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

  override get isFilmable(): boolean {
    return this.#settings.hasBoard && (this.table.replay?.length ?? this.table.status.moves) > 0;
  }

  override state(): State {
    const [{ mode, state }, { amount, coins, enquiry }] = [this.#settings, this.#mathematics];
    return {
      ...state,
      bridges: this.#showsBridges ? undefined : "hide",
      amount: mode === "change" ? amount : undefined,
      coins: mode === "change" ? coins : undefined,
      cells: mode === "maximum" ? String(enquiry.cells) : undefined,
    };
  }

  override description(): string {
    const { board, score, game } = this.table.status;
    if (!this.#settings.hasBoard) return this.#mathematics.description;
    const rows = board.map((row) => row.map((value) => (value === "0" ? "·" : value)).join("\t"));
    return `Tiles (${game}), score ${score}:\n${rows.join("\n")}`;
  }

  applyAttributes(changed: ReadonlySet<string>): void {
    const { host, table } = this;
    const attribute = (name: string): string | undefined => attributeOf(host, name);
    const replay = attribute("replay");
    if (changed.has("amount")) this.#mathematics.amount = attribute("amount") ?? USUAL_AMOUNT;
    if (changed.has("coins")) this.#mathematics.coins = attribute("coins");
    if (changed.has("replay") && !replay && table.replay) table.stopWatching();
    if (SETUP_ATTRIBUTES.some((name) => changed.has(name))) {
      const [game, size, seed, merge, start] = ["game", "size", "seed", "merge", "start"].map(attribute);
      const isSnapshot = SETUP_ATTRIBUTES.some((name) => overridesOf(host).has(name));
      this.#setUp(() => {
        const mode = oneOf(host, "mode", Object.keys(MODES) as Mode[]);
        oneOf(host, "merge", ["pair", "group"]);
        this.#settings.begin({ game, size, seed, merge, start }, mode, figureName(host), isSnapshot);
      });
      void this.attempt(() => this.#followLink());
    }
    const appliers = {
      replay: () => replay && blaming("replay", () => this.#watch(replay)),
      step: () => table.replay?.jumpTo(wholeNumberOf(host, "step") ?? 0),
      autoplay: () => {
        if (isSet(host, "autoplay") && prefersMotion()) table.replay?.play();
        else if (table.replay?.direction) table.replay.pause();
      },
      bridges: () => (this.#showsBridges = oneOf(host, "bridges", ["show", "hide"]) !== "hide"),
      cells: () =>
        (this.#mathematics.enquiry.cells =
          numberWithin(host, "cells", [1, mostCells()]) ?? table.status.board.flat().length),
    };
    this.applyEach(appliers, (name) => changed.has(name));
    this.#ask();
  }

  /** A game that is being played is filmed as its replay. */
  protected override film(): Film {
    const { table } = this;
    const wasReplaying = table.replay !== undefined;
    if (!wasReplaying) this.#watch(table.shared);
    const film = super.film();
    return wasReplaying ? film : { ...film, end: () => table.stopWatching() };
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
          ${choice("Game", games, isOwnCoins ? "" : game, (game) => this.#choose({ game }))}
          ${this.#settings.hasBoard ? html`<span class="opens-options">${options}</span>` : nothing}
          ${this.shows("toolbar") ? this.cornerButtons() : nothing}
        </div>
      </div>
      ${this.shows("toolbar") ? nothing : this.cornerButtons()} ${this.notices.strip()}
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
      link: linkTo(this.host, shared),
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

  #setUp(open: () => void): void {
    void this.attempt(() => {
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
    blaming("The link", () => this.#watch(shared));
  }
}
