import { chipStyle, type GameStatus } from "#tiles";
import { html, type TemplateResult } from "lit-html";

const COLOUR_NAMES = ["light-face", "light-edge", "light-text", "dark-face", "dark-edge", "dark-text"];

/** A tile or a coin outside the board, in the colours that it has on the board. Under it lie `beneath` more. */
export function chip(
  value: string,
  { tiles: [largest = "0"], family, unit }: Pick<GameStatus, "tiles" | "family" | "unit">,
  beneath = 0,
): TemplateResult {
  const { text, colours } = chipStyle(value, largest, family, unit);
  const style = colours.map((colour, index) => `--${COLOUR_NAMES[index] ?? ""}: ${colour}`).join(";");
  const stack = Array.from(
    { length: beneath },
    (_, depth) => html`<i .style=${`${style}; z-index: ${-1 - depth}`}></i>`,
  );
  return html`<span class="chip" .style=${style}>${text}</span>${stack}`;
}
