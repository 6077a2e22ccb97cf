// The entry of all that studies a game, which is loaded when it is first asked for.
import type { Hint, SearchInput } from "#player";
import type { GameStatus } from "#tiles";
import styles from "../../../assets/styles/tiles-analysis.css";
import { adoptStyles } from "../../support/styles";
import type { Figure } from "../figure";
import type { Session } from "../session";
import type { Analyst, Sheet, SheetName } from "./contracts";
import { GraphSheet } from "./graph-sheet";
import { PerfectPlay } from "./perfect-play";
import { PerfectSheet } from "./perfect-sheet";
import { ReviewSheet } from "./review-sheet";
import { SetUpSheet } from "./set-up-sheet";
import { SlidingMaximum } from "./sliding-maximum";
import { searcherFor } from "./workers";

export class Analysis implements Analyst {
  readonly sheets: Record<SheetName, Sheet>;
  readonly slidingMaximum: SlidingMaximum;
  readonly #perfect: PerfectPlay;
  readonly #review: ReviewSheet;

  constructor(figure: Figure, session: Session) {
    adoptStyles(figure.card.getRootNode() as ShadowRoot, styles);
    this.#perfect = new PerfectPlay(figure);
    this.#review = new ReviewSheet(figure, session, this.#perfect);
    this.slidingMaximum = new SlidingMaximum(figure);
    this.sheets = {
      review: this.#review,
      perfect: new PerfectSheet(figure, session, this.#perfect),
      graph: new GraphSheet(figure, session),
      setUp: new SetUpSheet(figure, session),
    };
  }

  isSolved(status: GameStatus): boolean {
    return this.#perfect.jobFor(status)?.value !== undefined;
  }

  async rate(signal: AbortSignal, status: GameStatus, input: SearchInput, milliseconds: number): Promise<Hint> {
    const solved = await this.#perfect.solved(status);
    const exact = await solved?.run("rateExactly", input, this.#perfect.aimsAtTile);
    signal.throwIfAborted();
    return exact ?? searcherFor(status)(signal, "rateMoves", input, milliseconds);
  }

  dispose(): void {
    for (const part of [this.#perfect, this.#review, this.slidingMaximum]) part.dispose();
  }
}
