import type { ChangeMade, Stack } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, iconButton, textField } from "../../ui/controls";
import { formatBigInteger, formatCount, formatInteger } from "../../ui/format";
import { styled } from "../../ui/swatch";
import { chip } from "../chips";
import type { Answer } from "./answer";

/** A taller stack is drawn this high, with its count. */
const TALLEST = 8;

const PRESETS = {
  US: "1,5,10,25",
  Euro: "1,2,5,10,20,50,100,200",
  "Old British": "1,3,6,12,24,30,60,240",
  "1, 3, 4": "1,3,4",
  "2, 5": "2,5",
};
const VERDICTS = { fewest: "greedy is best", loses: "greedy loses", unpayable: "cannot be paid" };

export interface Till {
  amount: string;
  /** As they were typed, where they are not the game's. */
  coins: string | undefined;
  setAmount: (amount: string) => void;
  setCoins: (coins: string) => void;
}

const coinsIn = (stacks: Stack[]): number => stacks.reduce((sum, stack) => sum + stack.count, 0);

function pile({ coin, count }: Stack): TemplateResult {
  const edges = Array.from(
    { length: Math.min(count, TALLEST) - 1 },
    (_, depth) => html`<i ${styled({ background: coin.background, zIndex: String(TALLEST - 1 - depth) })}></i>`,
  );
  return html`<div class="pile">
    ${count > 1 ? html`<small>× ${formatInteger(count)}</small>` : nothing}${chip(coin)}${edges}
  </div>`;
}

function purse(title: string, summary: unknown, stacks: Stack[], working?: string): TemplateResult {
  return html`<div class="purse">
    <p><b>${title}</b> ${summary}</p>
    <div class="piles">${stacks.map(pile)}</div>
    <p class="aside">${working}</p>
  </div>`;
}

/** What is still to pay after each kind of coin. */
function remainders(amount: string, stacks: Stack[]): string {
  return stacks.length > 0
    ? `To pay: ${[amount, ...stacks.map(({ left }) => left)].map(formatBigInteger).join(" → ")}`
    : "";
}

function purses({ amount, greedy, shortfall, optimal, isUnpayable, limit }: ChangeMade): TemplateResult {
  const isStuck = shortfall !== "0";
  const isLosing = optimal !== undefined && (isStuck || coinsIn(optimal) < coinsIn(greedy));
  const count = (stacks: Stack[]): string => formatCount(coinsIn(stacks), "coin");
  const said = (text: string, tone: string): TemplateResult =>
    html`<span class=${isLosing ? tone : "aside"}>${text}</span>`;
  const without = isUnpayable
    ? "These coins cannot pay it."
    : `This is worked out for amounts up to ${formatInteger(limit)}.`;
  return html`<div class="purses">
    ${purse("Greedy", said(isStuck ? `is stuck with ${formatBigInteger(shortfall)} left` : count(greedy), "bad"), greedy, remainders(amount, greedy))}
    ${optimal ? purse("Fewest", said(count(optimal), "good"), optimal, remainders(amount, optimal)) : purse("Fewest", nothing, [], without)}
  </div>`;
}

/** A hundred amounts at a glance. The arrow keys in the amount's field reach them too, so they are no stops for Tab. */
function survey({ amount, firstAmount, verdicts }: ChangeMade, setAmount: Till["setAmount"]): TemplateResult {
  const cell = (verdict: keyof typeof VERDICTS, index: number): TemplateResult => {
    const own = String(firstAmount + index);
    return html`<span
      class="${verdict} ${own === amount ? "chosen" : ""}"
      title="${own}: ${VERDICTS[verdict]}"
      @click=${() => setAmount(own)}
    >
      ${own.length > 3 ? own.slice(-2) : own}
    </span>`;
  };
  const losses = verdicts.flatMap((verdict, index) => (verdict === "loses" ? firstAmount + index : []));
  const range = `${formatInteger(firstAmount)} to ${formatInteger(firstAmount + verdicts.length - 1)}`;
  return html`<div
    class="survey"
    role="img"
    aria-label="From ${range}, greedy loses at ${losses.join(", ") || "no amount"}"
  >
    ${verdicts.map(cell)}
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
    return html`<div><b>${name}</b>${bits}<em>${formatInteger(value)}</em></div>`;
  };
  return html`<p>
      Two coins are always enough: ${formatInteger(amount)} = ${formatInteger(x)} + 2 × ${formatInteger(y)}.
    </p>
    <div class="digit-rows interleaving">
      ${row("", undefined, amount)}${row("x", 0, x)}${row("2y", 1, String(2n * BigInt(y)))}
    </div>`;
}

export function changeMaker({ value, trouble }: Answer<ChangeMade>, till: Till): TemplateResult {
  const { amount, setAmount, setCoins } = till;
  const nudge = (by: bigint) => (): void => {
    const next = BigInt(/^\d+$/.test(amount) ? amount : (value?.amount ?? 0)) + by;
    if (next >= 0n) setAmount(String(next));
  };
  const step = (event: KeyboardEvent): void => {
    const by = { ArrowUp: 1n, ArrowDown: -1n }[event.key];
    if (!by) return;
    event.preventDefault();
    nudge(by)();
  };
  const preset = ([title, coins]: [string, string]): TemplateResult =>
    button(title, () => setCoins(coins), { isPressed: coins === value?.coins.replaceAll(" ", "") });
  return html`<div class="coins">
      ${textField("Coins", trouble && till.coins ? till.coins : (value?.coins ?? ""), setCoins, "1, 5, 10, 25")}
      <div class="presets">${Object.entries(PRESETS).map(preset)}</div>
    </div>
    <div class="row" @keydown=${step}>
      ${textField("Amount", amount, setAmount)}
      ${iconButton("zoomOut", "One less", nudge(-1n), { isAvailable: value?.amount !== "0" })}
      ${iconButton("zoomIn", "One more", nudge(1n))}
    </div>
    <div class="findings" role="status">
      ${trouble ? html`<p class="bad">${trouble}</p>` : value && findings(value, setAmount)}
    </div>`;
}

function findings(made: ChangeMade, setAmount: Till["setAmount"]): TemplateResult {
  const { amount, limit, firstLoss, interleaved } = made;
  const first =
    firstLoss === undefined
      ? `Greedy is never beaten on any amount up to ${formatInteger(limit)}.`
      : html`Greedy loses on the red amounts, first at
        ${button(formatInteger(firstLoss), () => setAmount(String(firstLoss)))}`;
  return html`${purses(made)}
    <p class="first-loss">${first}</p>
    ${survey(made, setAmount)} ${interleaved ? interleaving(interleaved, amount) : nothing}`;
}
