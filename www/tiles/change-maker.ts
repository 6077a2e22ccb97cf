import type { ChangeMade, Stack } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, counted, grouped, iconButton, textField } from "../ui/controls";
import { styled } from "../ui/swatch";
import type { Answer } from "./answer";
import { chip } from "./chips";

/** A taller stack is drawn this high, with its count. */
const TALLEST = 8;

const coinsIn = (stacks: Stack[]): number => stacks.reduce((sum, stack) => sum + stack.count, 0);

function pile({ coin, count }: Stack): TemplateResult {
  const edges = Array.from(
    { length: Math.min(count, TALLEST) - 1 },
    (_, depth) => html`<i ${styled({ background: coin.background, zIndex: String(TALLEST - 1 - depth) })}></i>`,
  );
  return html`<div class="pile">
    ${count > 1 ? html`<small>× ${grouped(count)}</small>` : nothing}${chip(coin)}${edges}
  </div>`;
}

function purse(title: string, stacks: Stack[], className: string): TemplateResult {
  return html`<div class="purse">
    <p><b>${title}</b> <span class=${className}>${counted(coinsIn(stacks), "coin")}</span></p>
    <div class="piles">${stacks.map(pile)}</div>
  </div>`;
}

/** The amount's bits, dealt in turn to x and 2y. */
function interleaving([x, y, binary]: [string, string, string], amount: string): TemplateResult {
  const row = (name: string, parity: number | undefined, value: string): TemplateResult => {
    const bits = Array.from(binary, (bit, index) => {
      const place = (binary.length - 1 - index) % 2;
      return parity === undefined || place === parity
        ? html`<span class=${place === 0 ? "even" : "odd"}>${bit}</span>`
        : html`<span>·</span>`;
    });
    return html`<div><b>${name}</b>${bits}<em>${grouped(value)}</em></div>`;
  };
  return html`<p>Two coins are always enough: ${grouped(amount)} = ${grouped(x)} + 2 × ${grouped(y)}.</p>
    <div class="interleaving">
      ${row("", undefined, amount)}${row("x", 0, x)}${row("2y", 1, String(2n * BigInt(y)))}
    </div>`;
}

export function changeMaker(
  { value, trouble }: Answer<ChangeMade>,
  amount: string,
  setAmount: (amount: string) => void,
): TemplateResult {
  const nudge = (by: bigint) => (): void => setAmount(String(BigInt(value?.amount ?? 0) + by));
  return html`<div class="row">
      ${textField("Amount", amount, setAmount)}
      ${iconButton("zoomOut", "One less", nudge(-1n), { isAvailable: value?.amount !== "0" })}
      ${iconButton("zoomIn", "One more", nudge(1n))}
    </div>
    <div class="findings" role="status">
      ${trouble ? html`<p class="bad">${trouble}</p>` : value && change(value, setAmount)}
    </div>`;
}

function change(
  { amount, coins, greedy, optimal, limit, firstLoss, interleaved }: ChangeMade,
  setAmount: (amount: string) => void,
): TemplateResult {
  const isLosing = optimal !== undefined && coinsIn(optimal) < coinsIn(greedy);
  const beyond = html`<div class="purse">
    <p><b>Fewest</b></p>
    <p class="aside">This is worked out for amounts up to ${grouped(limit)}.</p>
  </div>`;
  return html`<p class="aside">Coins: ${coins}</p>
    <div class="purses">
      ${purse("Greedy", greedy, isLosing ? "bad" : "aside")}
      ${optimal ? purse("Fewest", optimal, isLosing ? "good" : "aside") : beyond}
    </div>
    <p>
      ${
        firstLoss === undefined
          ? `Greedy is never beaten on any amount up to ${grouped(limit)}.`
          : html`Greedy first loses at ${button(grouped(firstLoss), () => setAmount(String(firstLoss)))}`
      }
    </p>
    ${interleaved ? interleaving(interleaved, amount) : nothing}`;
}
