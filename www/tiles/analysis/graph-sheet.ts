import type { GameGraph, GraphNode } from "#player";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { help } from "../../exhibit/player";
import { prefersMotion } from "../../support/motion";
import { button } from "../../ui/controls";
import { capitalised, formatCount } from "../../ui/format";
import { chip } from "../chips";
import type { Figure } from "../figure";
import { boardText } from "../game-spec";
import { JobResult } from "../mathematics/job-result";
import { formatPoints } from "../ratings";
import type { Session } from "../session";
import type { Sheet } from "./contracts";
import { layOut, linksFrom, type Layout } from "./graph-layout";
import { titledSheet } from "./titled-sheet";
import { runPlayer } from "./workers";

interface Drawing {
  nodes: GraphNode[];
  nodeOf: Map<string, number>;
  layout: Layout;
}

function draw({ nodes, boards }: GameGraph): Drawing {
  return { nodes, nodeOf: new Map(boards), layout: layOut(nodes) };
}

/** Every position of a game on 2×2. It follows the board, and a press on a position puts that on the board. */
export class GraphSheet implements Sheet {
  readonly #figure: Figure;
  readonly #session: Session;
  readonly #drawing: JobResult<Drawing>;
  #rules = "";

  constructor(figure: Figure, session: Session) {
    this.#figure = figure;
    this.#session = session;
    this.#drawing = new JobResult(figure);
  }

  get isInPlace(): boolean {
    const { game, merge, size } = this.#session.status;
    return size === "2x2" && this.#rules === `${game}~${merge}`;
  }

  open(): void {
    const { game, merge, size } = this.#session.status;
    if (!this.isInPlace) this.#drawing.value = undefined;
    this.#rules = `${game}~${merge}`;
    this.#drawing.request(this.#rules, async (signal) =>
      draw(await runPlayer(signal, "gameGraph", { game, merge, size })),
    );
  }

  template(): TemplateResult {
    const [{ value: drawing, error }, { board, opening }] = [this.#drawing, this.#session.status];
    if (!drawing)
      return titledSheet(this.#figure, "The whole game", error ? html`<p>${capitalised(error)}.</p>` : nothing);
    const current = drawing.nodeOf.get(boardText(board));
    const node = current === undefined ? undefined : drawing.nodes[current];
    const deal = (): void => this.#figure.choose({ size: "2x2" });
    return titledSheet(
      this.#figure,
      `The whole game: ${formatCount(drawing.nodes.length, "position")}`,
      [
        html`<div class="graph-key">
          ${help(!node ? "No deal leads to this board." : node.next.length === 0 ? "The game ends here." : html`<span class="best-key">The best move</span> leads to ${formatPoints(node.points)} more points, on average.`)}
          ${opening ? button("Deal instead", deal, { text: "Deal" }) : nothing}
        </div>`,
        html`<div class="graph" role="group" tabindex="0" aria-label="Positions, from the deal down">
          ${guard([drawing, current], () => this.#graph(drawing, current))}
        </div>`,
        help("Slide, or press any position. Red ones end the game. Turned and mirrored boards count once."),
      ],
      "graph-sheet",
    );
  }

  #graph({ nodes, layout }: Drawing, current = -1): TemplateResult {
    const [{ status }, { next = [], best = [] }] = [this.#session, nodes[current] ?? {}];
    const position = ({ board, next: later }: GraphNode, index: number): TemplateResult => {
      const [{ x = 0, y = 0 }, isNext] = [layout.places[index] ?? {}, next.includes(index)];
      const tiles = board.split(/[,/]/);
      return html`<button
        class="${isNext ? "next" : ""} ${later.length === 0 ? "end" : ""}"
        .style=${`left: ${x}px; top: ${y}px`}
        tabindex=${isNext || index === current ? 0 : -1}
        aria-label="${tiles.filter((tile) => tile !== "0").join(" ")}, as ${board.replace("/", " over ")}${best.includes(index) ? ", after the best move" : ""}"
        aria-current=${index === current}
        @click=${() => this.#figure.setBoard(board)}
      >
        ${tiles.map((tile) => (tile === "0" ? html`<span></span>` : [chip(tile, { ...status, tiles: [] }), " "]))}
      </button>`;
    };
    requestAnimationFrame(() => this.#scrollTo(layout.places[current]));
    return html`<div .style=${`width: ${layout.width}px; height: ${layout.height}px`}>
      <svg aria-hidden="true">
        <path d=${nodes.map((node, index) => linksFrom(layout, index, node.next)).join("")} />
        <path class="next" d=${linksFrom(layout, current, next)} />
        <path class="best" d=${linksFrom(layout, current, best)} />
      </svg>
      ${nodes.map(position)}
    </div>`;
  }

  /** `scrollIntoView` would also move the page. */
  #scrollTo(place: { x: number; y: number } | undefined): void {
    const box = this.#figure.card.querySelector(".graph");
    if (!box || !place) return;
    const [left, top] = [place.x - box.clientWidth / 2, place.y - Math.max(24, (box.clientHeight - 160) / 2)];
    box.scrollTo({ left, top, behavior: prefersMotion() ? "smooth" : "auto" });
  }
}
