import { chipStyle, type GameStatus } from "#tiles";
import { html, type TemplateResult } from "lit-html";

/** A tile or a coin outside the board, in the colours that it has on the board. Under it lie `beneath` more. */
export function chip(
  value: string,
  { tiles: [largest = "0"], family, unit }: Pick<GameStatus, "tiles" | "family" | "unit">,
  beneath = 0,
): TemplateResult {
  const { text, face, edge, colour } = chipStyle(value, largest, family, unit);
  const style = `--face: ${face}; --edge: ${edge}; color: ${colour}`;
  const stack = Array.from(
    { length: beneath },
    (_, depth) => html`<i .style=${`${style}; z-index: ${-1 - depth}`}></i>`,
  );
  return html`<span class="chip" .style=${style}>${text}</span>${stack}`;
}
