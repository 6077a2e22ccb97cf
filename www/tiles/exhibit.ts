import { maxCells, tileGames, type Canvas, type Picture, type Renderer, type TileGame } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import mathematicsStyles from "../../assets/styles/tiles-mathematics.css";
import styles from "../../assets/styles/tiles.css";
import { AttributeReader } from "../attributes/reader";
import type { Handlers, Name, ReopeningName, StateValues } from "../attributes/table";
import { TILES_ATTRIBUTES, type TilesAttributes } from "../attributes/tiles";
import { Exhibit } from "../exhibit/exhibit";
import { figureName } from "../state/fragment";
import { linkedGame } from "../state/game-link";
import { withContext } from "../support/errors";
import { prefersMotion } from "../support/motion";
import { dropdown, tabs } from "../ui/controls";
import type { Clip } from "../ui/clip";
import type { Playback } from "../ui/playback";
import { Autoplayer } from "./autoplayer";
import { BoardView } from "./board-view";
import type { Figure } from "./figure";
import { listenForInput } from "./input";
import { Mathematics } from "./mathematics/mathematics";
import { module } from "./module";
import { OptionsSheet } from "./options-sheet";
import { actionBar, endOverlay, prompt, scoreBar } from "./play-bars";
import { screenReaderBoard } from "./screen-reader";
import { Session, type GameSpec, type SessionListener } from "./session";
import { MODES, Settings } from "./settings";
import { totalsPanel } from "./totals";

export async function create(host: HTMLElement, card: HTMLElement): Promise<TilesExhibit> {
  await module.load();
  return new TilesExhibit(host, card);
}

export class TilesExhibit extends Exhibit<TilesAttributes> implements Figure, SessionListener {
  readonly session: Session = new Session(this);
  readonly #view = new BoardView(this.session.shownGame);
  readonly #autoplayer: Autoplayer = new Autoplayer(this.session, this);
  readonly #settings = new Settings(this.session);
  readonly #mathematics: Mathematics = new Mathematics(this, this.session, this.#settings);
  readonly #options: OptionsSheet = new OptionsSheet(this, this.session, this.#view);
  /** The last list of values that was typed, which stays in the menu. */
  #typedGame: string | undefined;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, {
      attributes: new AttributeReader(host, TILES_ATTRIBUTES, { cells: () => [1, maxCells()] }),
      styles: [styles, mathematicsStyles],
      stageLabel: "Tile board. The arrow keys move, Z undoes and Y redoes.",
      module,
    });
    this.stage.onFrame = (now) => this.#advance(now);
    listenForInput(this, this.stage.canvas, this.session, this.#autoplayer, this.#view);
  }

  override connect(signal: AbortSignal): void {
    super.connect(signal);
    this.#options.connect(signal);
    addEventListener("storage", () => this.session.sync(), { signal });
    addEventListener("hashchange", () => void this.runTask(() => this.#followLink()), { signal });
  }

  override dispose(): void {
    super.dispose();
    this.#autoplayer.clearHint();
    this.#mathematics.cancel();
    this.session.free();
    this.#view.free();
  }

  override print(): void {
    this.#mathematics.computeNow();
    super.print();
  }

  override get timeline(): Playback | undefined {
    return this.session.replay;
  }

  override get isRestorable(): boolean {
    return !this.session.isUnsaved;
  }

  override get canRecord(): boolean {
    return this.#settings.hasBoard && (this.session.replay?.length ?? this.session.status.moves) > 0;
  }

  override refresh(): void {
    super.refresh();
  }

  override changed(): void {
    super.changed();
  }

  positionChanged(game: TileGame, isMove: boolean): void {
    this.#view.show(game, isMove);
    this.#autoplayer.clearHint();
  }

  choose(changes: Partial<GameSpec>): void {
    if (changes.game !== undefined) this.#mathematics.coins = undefined;
    this.#setUp(() => this.#settings.change(changes, this.#settings.mode));
  }

  startReplay(shared: string): void {
    this.#autoplayer.stop();
    this.session.startReplay(shared);
  }

  protected stateValues(): StateValues<TilesAttributes> {
    const [{ mode, state }, { amount, coins, cells }] = [this.#settings, this.#mathematics];
    return {
      ...state,
      bridges: this.#view.showsBridges ? "show" : "hide",
      amount: mode === "change" ? amount : undefined,
      coins: mode === "change" ? coins : undefined,
      cells: mode === "maximum" ? cells : undefined,
    };
  }

  override description(): string {
    const { board, score, game } = this.session.status;
    if (!this.#settings.hasBoard) return this.#mathematics.description;
    const rows = board.map((row) => row.map((value) => (value === "0" ? "·" : value)).join("\t"));
    return `Tiles (${game}), score ${score}:\n${rows.join("\n")}`;
  }

  protected applyAttributes(changed: ReadonlySet<Name<TilesAttributes>>): void {
    const { attributes, session } = this;
    const handlers: Handlers<TilesAttributes> = {
      amount: (amount) => (this.#mathematics.amount = amount),
      coins: (coins) => (this.#mathematics.coins = coins),
      replay: (replay) => replay && withContext("replay", () => this.startReplay(replay)),
      step: (step) => session.replay?.jumpTo(step),
      autoplay: (isOn) => {
        if (isOn && prefersMotion()) session.replay?.play();
        else if (session.replay?.direction) session.replay.pause();
      },
      bridges: (bridges) => (this.#view.showsBridges = bridges === "show"),
      cells: (cells = session.status.board.flat().length) => (this.#mathematics.cells = cells),
    };
    // Opening a game starts the change-maker's job, so its inputs are set first.
    const isEarly = (name: string): boolean => name === "amount" || name === "coins";
    this.applyEach(handlers, (name) => changed.has(name) && isEarly(name));
    if (changed.has("replay") && !attributes.get("replay") && session.replay) session.stopReplay();
    if (attributes.reopening.some((name) => changed.has(name))) {
      this.#setUp(() => this.#openAttributes());
      void this.runTask(() => this.#followLink());
    }
    this.applyEach(handlers, (name) => changed.has(name) && !isEarly(name) && (name !== "step" || !!session.replay));
    this.#recompute();
  }

  /** A game that is being played is recorded as its replay. */
  protected override clip(): Clip {
    const { session } = this;
    const wasReplaying = session.replay !== undefined;
    if (!wasReplaying) this.startReplay(session.ownText);
    const clip = super.clip();
    return wasReplaying ? clip : { ...clip, restore: () => session.stopReplay() };
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture {
    return this.#view.draw(renderer, canvas, this.session.status.selected);
  }

  protected template(): TemplateResult {
    const { game } = this.session.status;
    const games = new Map(tileGames().map(({ name, title }) => [name, title]));
    const hasTypedCoins = this.#settings.mode === "change" && this.#mathematics.coins !== undefined;
    if (!games.has(game)) this.#typedGame = game;
    if (this.#typedGame) games.set(this.#typedGame, this.#typedGame.replaceAll(",", ", "));
    if (hasTypedCoins) games.set("", "Your own coins");
    return html`
      <div class="header" part="toolbar">
        ${tabs(MODES, this.#settings.mode, (mode) => this.#setUp(() => this.#settings.change({}, mode)))}
        <div class="row">
          ${dropdown("Game", games, hasTypedCoins ? "" : game, (game) => this.choose({ game }))}
          ${this.#settings.hasBoard ? this.#options.button() : nothing}
          ${this.shows("toolbar") ? this.cornerButtons() : nothing}
        </div>
      </div>
      ${this.shows("toolbar") ? nothing : this.cornerButtons()} ${this.notices.banner()}
      <div class="body">
        ${this.#settings.hasBoard ? this.#board() : this.#mathematics.template()}
        ${this.#settings.hasBoard ? this.#options.template() : nothing}
      </div>
    `;
  }

  #board(): TemplateResult {
    const { session } = this;
    const refocus = (): void => {
      this.focus();
      this.renderControls();
    };
    const isQuiet = this.#autoplayer.strategy !== undefined || session.replay?.direction !== undefined;
    return html`<div class="play">
      ${scoreBar(session, this.#autoplayer)}
      <div class="scene">
        ${this.stage.canvas} ${this.notices.fallback()}
        ${this.#autoplayer.strategy ? nothing : endOverlay(session, refocus)}
      </div>
      <p class="hint" part="legend" role="status">${prompt(session, this.#autoplayer)}</p>
      <div class="actions" part="timeline">${actionBar(session, this.#autoplayer)}</div>
      ${totalsPanel(session.status)} ${screenReaderBoard(session.status, this.#view.cursor, isQuiet)}
    </div>`;
  }

  /** Lets the replay and the autoplayer move. Returns true while either is running. */
  #advance(now: number): boolean {
    this.session.replay?.tick(now);
    this.#autoplayer.tick(now);
    return this.#autoplayer.strategy !== undefined || this.session.replay?.isMoving === true;
  }

  #openAttributes(): void {
    const { attributes } = this;
    // Defaults are not applied yet, since `start` may bring other values.
    const { mode, ...spec } = {
      mode: attributes.given("mode"),
      game: attributes.given("game"),
      size: attributes.given("size"),
      seed: attributes.given("seed"),
      merge: attributes.given("merge"),
      start: attributes.given("start"),
    } satisfies Record<ReopeningName<TilesAttributes>, unknown>;
    const isSnapshot = attributes.reopening.some((name) => attributes.isOverridden(name));
    this.#settings.applyAuthored(spec, mode, figureName(this.host), isSnapshot);
  }

  /** Runs `open`, which opens another game or mode, and resets what belonged to the previous one. */
  #setUp(open: () => void): void {
    void this.runTask(() => {
      this.notices.clear();
      this.#autoplayer.stop();
      this.#view.cursor = undefined;
      open();
      this.#mathematics.cells = this.session.status.board.flat().length;
      this.#recompute();
    });
  }

  #recompute(): void {
    this.#mathematics.recompute();
    this.refresh();
  }

  #followLink(): void {
    const shared = linkedGame(this.host);
    if (shared === undefined) return;
    this.host.scrollIntoView({ block: "center" });
    withContext("The link", () => this.startReplay(shared));
  }
}
