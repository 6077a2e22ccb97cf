import { chipStyle, type GameStatus } from "#tiles";
import { html, type TemplateResult } from "lit-html";
import { styled } from "../ui/swatch";

/** A tile or a coin outside the board, in the colours that it has on the board. */
export function chip(value: string, { family, unit }: Pick<GameStatus, "family" | "unit">): TemplateResult {
  const { text, face, edge, colour } = chipStyle(value, family, unit);
  return html`<span class="chip" ${styled({ background: face, borderColor: edge, color: colour })}>${text}</span>`;
}
