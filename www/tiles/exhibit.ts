import { mostCells, tileGames, type Canvas, type ChangeMade, type Growth, type Picture, type Renderer } from "#tiles";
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
import { Answer } from "./answer";
import { changeMaker } from "./change-maker";
import { growthPanel, type Enquiry } from "./growth";
import { Helper } from "./helper";
import { Input } from "./input";
import { ledger } from "./ledger";
import { module, runJob } from "./module";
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
  readonly #change = new Answer<ChangeMade>(this.#start, () => this.renderControls());
  readonly #growth = new Answer<Growth>(this.#start, () => this.renderControls());
  readonly #input: Input;
  #amount = "13";
  #enquiry: Omit<Enquiry, "game"> = { cells: 16, moves: "10,000" };
  #showsOptions = false;
  #showsBridges = true;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, [styles, mathematicsStyles], "Tile board. The arrow keys move, Z undoes and Y redoes.", module);
    this.#input = new Input(card, this.stage.canvas, this.table, this.#helper, () => this.refresh());
  }

  override connect(signal: AbortSignal): void {
    super.connect(signal);
    addEventListener("storage", () => this.table.sync(), { signal });
    addEventListener("hashchange", () => void this.attempt(() => this.#followLink()), { signal });
  }

  override dispose(): void {
    super.dispose();
    this.#helper.forget();
    this.#change.stop();
    this.#growth.stop();
    this.table.free();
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
    const { mode, state } = this.#settings;
    return {
      ...state,
      bridges: this.#showsBridges ? undefined : "hide",
      amount: mode === "change" ? this.#amount : undefined,
      cells: mode === "maximum" ? String(this.#enquiry.cells) : undefined,
    };
  }

  override description(): string {
    const { board, score, game } = this.table.status;
    const { mode, hasBoard } = this.#settings;
    if (!hasBoard)
      return mode === "change" ? `Change for ${this.#amount} in ${game}.` : `The maximum total in ${game}.`;
    const rows = board.map((row) => row.map((value) => (value === "0" ? "·" : value)).join("\t"));
    return `Tiles (${game}), score ${score}:\n${rows.join("\n")}`;
  }

  applyAttributes(changed: ReadonlySet<string>): void {
    const { host, table } = this;
    const attribute = (name: string): string | undefined => attributeOf(host, name);
    const replay = attribute("replay");
    if (changed.has("amount")) this.#amount = attribute("amount") ?? "13";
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
        (this.#enquiry.cells = numberWithin(host, "cells", [1, mostCells()]) ?? table.status.board.flat().length),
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
    if (!games.has(game)) games.set(game, "Your own tiles");
    const toggleOptions = (): void => {
      this.#showsOptions = !this.#showsOptions;
      this.renderControls();
    };
    return html`
      <div class="header" part="toolbar">
        ${tabs(MODES, this.#settings.mode, (mode) => this.#setUp(() => this.#settings.change({}, mode)))}
        <div class="row">
          ${choice("Game", games, game, (game) => this.#choose({ game }))}
          ${iconButton("settings", "Options and sharing", toggleOptions, { isPressed: this.#showsOptions })}
          ${this.shows("toolbar") ? this.cornerButtons() : nothing}
        </div>
      </div>
      ${this.shows("toolbar") ? nothing : this.cornerButtons()}
      <div class="body">
        ${this.#settings.hasBoard ? this.#board() : this.#mathematics()}
        ${this.#showsOptions ? this.#options() : nothing} ${this.notices.problem()}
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
      <p class="hint" part="legend" role="status">${prompt(table)}</p>
      <div class="actions" part="timeline">${actionBar(table, this.#helper)}</div>
      ${ledger(table.status)} ${forScreenReaders(table.status, this.#input.cursor, isQuiet)}
    </div>`;
  }

  #mathematics(): TemplateResult {
    const setAmount = (amount: string): void => {
      this.#amount = amount;
      this.#ask();
      this.changed();
    };
    const enquire = (changes: Partial<Enquiry>): void => {
      Object.assign(this.#enquiry, changes);
      this.changed();
    };
    const panel =
      this.#settings.mode === "change"
        ? changeMaker(this.#change, this.#amount, setAmount)
        : growthPanel(this.#growth, { ...this.#enquiry, game: this.table.status.game }, enquire);
    return html`<div class="mathematics" role="group" tabindex="0" aria-label=${MODES[this.#settings.mode]}>
      ${panel}
    </div>`;
  }

  #options(): TemplateResult {
    const { table } = this;
    const shared = table.scene.share();
    return optionsSheet({
      status: table.status,
      showsBridges: this.#showsBridges,
      link: this.#settings.hasBoard ? linkTo(this.host, shared) : undefined,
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
    this.#setUp(() => this.#settings.change(changes, this.#settings.mode));
  }

  #setUp(open: () => void): void {
    void this.attempt(() => {
      this.notices.clear();
      this.#helper.activity = this.#input.cursor = undefined;
      open();
      this.#enquiry.cells = this.table.status.board.flat().length;
      this.#ask();
    });
  }

  #ask(): void {
    const [{ game }, { mode }, amount] = [this.table.status, this.#settings, this.#amount];
    if (mode === "change")
      this.#change.ask(`${game} ${amount}`, (signal) => runJob(signal, "makeChange", game, amount));
    if (mode === "maximum") this.#growth.ask(game, (signal) => runJob(signal, "growth", game));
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
