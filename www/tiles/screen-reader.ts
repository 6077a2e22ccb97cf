import type { GameStatus } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";

const cellText = (value: string): string => (value === "0" ? "blank" : value);

function boardText({ board, score, preview }: GameStatus): string {
  const rows = board.map((row) => row.map(cellText).join(" "));
  return `Score ${score}. ${preview ? `Next ${preview}. ` : ""}${rows.join(". ")}`;
}

function cursorText({ board, selected }: GameStatus, cursor: number): string {
  const columns = board[0]?.length ?? 1;
  const place = `Row ${Math.floor(cursor / columns) + 1}, column ${(cursor % columns) + 1}`;
  return `${place}: ${cellText(board.flat()[cursor] ?? "0")}${selected.includes(cursor) ? ", chosen" : ""}`;
}

/** The board as a table, and a live region that announces each move unless `isQuiet`. */
export function screenReaderBoard(status: GameStatus, cursor: number | undefined, isQuiet: boolean): TemplateResult {
  const spoken = status.announcement + (cursor === undefined ? boardText(status) : cursorText(status, cursor));
  return html`<div class="unseen">
    <p class="spoken" role="status">${isQuiet ? nothing : spoken}</p>
    <table aria-label="Board">
      ${status.board.map(
        (row) =>
          html`<tr>
            ${row.map((value) => html`<td>${cellText(value)}</td>`)}
          </tr>`,
      )}
    </table>
  </div>`;
}
