import type { Grade } from "#player";
import { html, nothing, type TemplateResult } from "lit-html";
import { group, help } from "../../exhibit/player";
import { button, iconButton } from "../../ui/controls";
import { capitalised, formatCount, formatInteger } from "../../ui/format";
import { icon } from "../../ui/icons";
import type { Figure } from "../figure";
import { boardText } from "../game-spec";
import { formatPercent } from "../ratings";
import type { Session } from "../session";
import type { Sheet } from "./contracts";
import type { PerfectPlay } from "./perfect-play";
import { reviewChart } from "./review-chart";
import { titledSheet } from "./titled-sheet";
import { searcherFor } from "./workers";

/** The search for each move: this long, or less in a game that would otherwise take over `MAX_REVIEW_MS`. */
const MOVE_MS = 10;
const MAX_REVIEW_MS = 30_000;
/** The arrows go through the rest. */
const MAX_LISTED = 12;

interface Review {
  /** The game, as shared text. */
  text: string;
  grades: Grade[];
  job: AbortController;
}

/** Grades the replay on show, and leads through its mistakes. */
export class ReviewSheet implements Sheet {
  readonly #figure: Figure;
  readonly #session: Session;
  readonly #perfect: PerfectPlay;
  #review: Review | undefined;

  constructor(figure: Figure, session: Session, perfect: PerfectPlay) {
    this.#figure = figure;
    this.#session = session;
    this.#perfect = perfect;
  }

  get isInPlace(): boolean {
    return this.#review !== undefined && this.#review.text === this.#session.replayText;
  }

  get prompt(): TemplateResult | undefined {
    const grade = this.#grade;
    if (!grade || !isFault(grade) || this.#session.replay?.direction) return undefined;
    return html`<b>${capitalised(grade.best)} was better</b> than ${grade.played}, which gave up
      ${formatPercent(grade.loss)}.`;
  }

  /** Of the move that comes next. */
  get #grade(): Grade | undefined {
    return this.#review?.grades[this.#session.status.moves];
  }

  async open(): Promise<void> {
    const session = this.#session;
    if (!session.replay) {
      this.#figure.startReplay(session.ownText, "100%");
    }
    const [{ status, replayText: text = "" }, length] = [session, session.replay?.length ?? 0];
    if (this.#review?.text === text && this.#review.grades.length === length) return;
    this.dispose();
    const { grades, job }: Review = (this.#review = { text, grades: [], job: new AbortController() });
    const add = (more: Grade[]): void => {
      for (const grade of more) grades.push(grade);
      this.#figure.renderControls();
    };
    const solved = await this.#perfect.solved(status);
    if (solved) await solved.run("reviewExactly", text, add);
    else await searcherFor(status)(job.signal, "reviewGame", text, Math.min(MOVE_MS, MAX_REVIEW_MS / length), add);
  }

  /** Stops the grading. */
  dispose(): void {
    this.#review?.job.abort();
  }

  template(): TemplateResult {
    const [grades, { step = 0, length = 0 }] = [this.#review?.grades ?? [], this.#session.replay ?? {}];
    const faults = grades.flatMap((grade, index) => (isFault(grade) ? index : []));
    const blunders = faults.filter((index) => grades[index]?.verdict === "blunder");
    const seek = (to: number): void => this.#session.replay?.jumpTo(to);
    const jump = (name: "previous" | "next", label: string, to: number | undefined): TemplateResult =>
      iconButton(name, label, () => seek(to ?? step), { isAvailable: to !== undefined });
    const [isDone, isExact] = [grades.length === length, grades[0]?.expectedScore !== undefined];
    const worst = [...blunders].sort((a, b) => (grades[b]?.loss ?? 0) - (grades[a]?.loss ?? 0)).slice(0, MAX_LISTED);
    const listed = (index: number): TemplateResult =>
      button(`Move ${formatInteger(index + 1)}`, () => seek(index), {
        text: formatInteger(index + 1),
        isPressed: index === step,
      });
    return titledSheet(this.#figure, "Review", [
      html`<div class="group">
        <p class="accuracy" role="status" aria-busy=${!isDone}>
          <span><b>${grades.length > 0 ? formatPercent(grades.at(-1)?.accuracy ?? 0) : "–"}</b> accuracy</span>
          <span class="blunder">${formatCount(blunders.length, "blunder")}</span>
          <span class="mistake">${formatCount(faults.length - blunders.length, "mistake")}</span>
        </p>
        ${reviewChart({ grades, faults, step, length, finalScore: Number(this.#session.status.best) }, seek)}
        <div class="row fault-finder">
          ${jump("previous", "Previous mistake", faults.filter((index) => index < step).at(-1))}
          <p class="verdict">${this.#verdict(isDone ? undefined : grades.length)}</p>
          ${jump(
            "next",
            "Next mistake",
            faults.find((index) => index > step),
          )}
        </div>
        ${button("Play from here", () => this.#playFromHere(), { isAvailable: !this.#session.status.isOver })}
      </div>`,
      worst.length === 0
        ? nothing
        : group(
            worst.length < blunders.length ? "The worst blunders, by move" : "The blunders, by move",
            html`<div class="row blunders">${worst.sort((a, b) => a - b).map(listed)}</div>`,
          ),
      help(
        `${isExact ? "The grades are exact." : "The grades are the computer player's estimate."} Accuracy is 100% for always the best move, and 0% for always the worst.`,
      ),
    ]);
  }

  /** `graded` is absent once all the moves are. */
  #verdict(graded: number | undefined): TemplateResult | string {
    const [grade, { moves }] = [this.#grade, this.#session.status];
    if (!grade) return graded === undefined ? "The last position." : `Grading move ${formatInteger(graded + 1)}…`;
    const { played, best, verdict } = grade;
    return html`<span>Move ${formatInteger(moves + 1)}, ${played}: <b class=${verdict}>${verdict}</b></span>
      ${verdict === "best" ? nothing : html`<span>${icon(best)} ${capitalised(best)} was ${isFault(grade) ? "better" : "a little better"}</span>`}`;
  }

  #playFromHere(): void {
    const { status, shownGame } = this.#session;
    // An author's new tiles were placed for the author's moves.
    if (status.spawn === undefined) this.#figure.playOn(shownGame.share());
    else this.#figure.setBoard(boardText(status.board));
    this.#figure.closeSheet();
  }
}

function isFault({ verdict }: Grade): boolean {
  return verdict === "mistake" || verdict === "blunder";
}
