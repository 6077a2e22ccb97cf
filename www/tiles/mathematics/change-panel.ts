// The Change mode: greedy change beside the fewest coins.
import type { ChangeReport, Stack } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import type { Highlights } from "../../exhibit/highlights";
import { button, iconButton, textField } from "../../ui/controls";
import { formatBigInteger, formatCount, formatInteger } from "../../ui/format";
import { chip } from "../chips";
import type { JobResult } from "./job-result";
import { valuesDisclosure } from "./values-disclosure";

/** The most coins that are drawn in one stack. */
const MAX_STACK_HEIGHT = 8;

const PRESETS = {
  US: "1,5,10,25",
  Euro: "1,2,5,10,20,50,100,200",
  "Old British": "1,3,6,12,24,30,60,240",
  "1, 3, 4": "1,3,4",
  "2, 5": "2,5",
};
const VERDICTS = { fewest: "greedy is best", loses: "greedy loses", unpayable: "cannot be paid" };

type SetAmount = (amount: string) => void;

export interface ChangeForm {
  readonly amount: string;
  /** Typed coins that replace the game's values. Unlike tiles, they need not include 1. */
  readonly coins: string | undefined;
  readonly highlights: Highlights;
  /** False if the figure shows no controls. */
  readonly isEditable: boolean;
  edit: (changes: { amount: string }) => void;
  setCoins: (coins: string) => void;
}

export const coinsIn = (stacks: Stack[]): number => stacks.reduce((sum, stack) => sum + stack.count, 0);

function coinStack({ coin, count }: Stack, family: string, highlights: Highlights): TemplateResult {
  return html`<div class="coin-stack ${highlights.has(`coin ${coin}`) ? "highlighted" : ""}">
    ${count > 1 ? html`<small>× ${formatInteger(count)}</small>` : nothing}
    ${chip(coin, { tiles: [], family, unit: 1 }, Math.min(count, MAX_STACK_HEIGHT) - 1)}
  </div>`;
}

/** What is still to pay after each kind of coin. */
function remainders(amount: string, stacks: Stack[]): string {
  return stacks.length > 0
    ? `To pay: ${[amount, ...stacks.map(({ remaining }) => remaining)].map(formatBigInteger).join(" → ")}`
    : "";
}

export function payments(report: ChangeReport, highlights: Highlights): TemplateResult {
  const { amount, family, greedy, shortfall, optimal, greedyLoses, isUnpayable, optimalLimit } = report;
  const count = (stacks: Stack[]): string => formatCount(coinsIn(stacks), "coin");
  const payment = (title: string, summary: unknown, stacks: TemplateResult[], note: string): TemplateResult =>
    html`<div class="payment ${highlights.has(title.toLowerCase()) ? "highlighted" : ""}">
      <p><b>${title}</b> ${summary}</p>
      <div class="coin-stacks">${stacks}</div>
      <p class="aside">${note}</p>
    </div>`;
  const paid = (title: string, summary: string, tone: string, stacks: Stack[]): TemplateResult =>
    payment(
      title,
      html`<span class=${greedyLoses ? tone : "aside"}>${summary}</span>`,
      stacks.map((stack) => coinStack(stack, family, highlights)),
      remainders(amount, stacks),
    );
  const greedySummary = shortfall === "0" ? count(greedy) : `is stuck with ${formatBigInteger(shortfall)} left`;
  const whyNoOptimal = isUnpayable
    ? "These coins cannot pay it."
    : `This is worked out for amounts up to ${formatInteger(optimalLimit)}.`;
  return html`<div class="payments">
    ${paid("Greedy", greedySummary, "bad", greedy)}
    ${optimal ? paid("Fewest", count(optimal), "good", optimal) : payment("Fewest", nothing, [], whyNoOptimal)}
  </div>`;
}

/** The verdicts on a hundred amounts. Its cells take no focus, since the amount field's arrow keys reach them too. */
function verdictGrid({ amount, firstAmount, verdicts }: ChangeReport, setAmount: SetAmount): TemplateResult {
  const cell = (verdict: keyof typeof VERDICTS, index: number): TemplateResult => {
    const cellAmount = String(firstAmount + index);
    return html`<span
      class="${verdict} ${cellAmount === amount ? "selected" : ""}"
      title="${cellAmount}: ${VERDICTS[verdict]}"
      @click=${() => setAmount(cellAmount)}
    >
      ${cellAmount.length > 3 ? cellAmount.slice(-2) : cellAmount}
    </span>`;
  };
  const losses = verdicts.flatMap((verdict, index) => (verdict === "loses" ? firstAmount + index : []));
  const range = `${formatInteger(firstAmount)} to ${formatInteger(firstAmount + verdicts.length - 1)}`;
  return html`<div
    class="verdict-grid"
    role="img"
    aria-label="From ${range}, greedy loses at ${losses.join(", ") || "no amount"}"
  >
    ${verdicts.map(cell)}
  </div>`;
}

/** Shows how the amount's even bits make x and its odd bits make 2y. */
function interleaving([x, y, binary]: [string, string, string], amount: string): TemplateResult {
  const doubled = String(2n * BigInt(y));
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
      Two coins are always enough: ${formatInteger(amount)} = ${formatInteger(x)} + ${formatInteger(doubled)}.
    </p>
    <div class="digit-rows interleaving">${row("", undefined, amount)}${row("x", 0, x)}${row("2y", 1, doubled)}</div>`;
}

export function changePanel({ value, error }: JobResult<ChangeReport>, form: ChangeForm): TemplateResult {
  const { amount } = form;
  const setAmount: SetAmount = (amount) => form.edit({ amount });
  const setCoins = (coins: string): void => form.setCoins(coins);
  const stepped = (text: string, by: bigint): string => {
    const digits = text.replace(/[\s,]/g, "");
    const next = BigInt(/^\d+$/.test(digits) ? digits : (value?.amount ?? 0)) + by;
    return String(next < 0n ? 0n : next);
  };
  const nudge = (by: bigint) => (): void => setAmount(stepped(amount, by));
  const step = (event: KeyboardEvent): void => {
    const by = { ArrowUp: 1n, ArrowDown: -1n }[event.key];
    const field = (event.currentTarget as Element).querySelector("input");
    if (!by || !field) return;
    event.preventDefault();
    // The field may hold an amount that has been typed and not yet entered.
    field.value = stepped(field.value, by);
    setAmount(field.value);
  };
  const preset = ([title, coins]: [string, string]): TemplateResult =>
    button(title, () => setCoins(coins), { isPressed: coins === value?.listing.replaceAll(" ", "") });
  const report = html`<div class="change-report" role="status">
    ${error ? html`<p class="bad">${error}</p>` : value && changeReport(value, form)}
  </div>`;
  if (!form.isEditable)
    return html`<p class="lead">Change for ${amount}. Greedy pays the largest coin first.</p>
      ${report}`;
  return html`<p class="lead">Pick an amount. Greedy pays the largest coin first.</p>
    <div class="row" @keydown=${step}>
      ${textField("Amount", amount, setAmount)}
      ${iconButton("zoomOut", "One less", nudge(-1n), { isAvailable: value?.amount !== "0" })}
      ${iconButton("zoomIn", "One more", nudge(1n))}
    </div>
    ${valuesDisclosure(
      "Coins",
      value?.listing ?? "",
      html`${textField("Coins", error && form.coins ? form.coins : (value?.listing ?? ""), setCoins, "1, 5, 10, 25")}
        <div class="presets">${Object.entries(PRESETS).map(preset)}</div>`,
    )}
    ${report}`;
}

function changeReport(report: ChangeReport, form: ChangeForm): TemplateResult {
  const setAmount: SetAmount = (amount) => form.edit({ amount });
  const { amount, optimalLimit, firstLoss, interleaved } = report;
  const first =
    firstLoss === undefined
      ? `Greedy is never beaten on any amount up to ${formatInteger(optimalLimit)}.`
      : html`Greedy loses on the red amounts, first at
        ${form.isEditable ? button(formatInteger(firstLoss), () => setAmount(String(firstLoss))) : formatInteger(firstLoss)}`;
  return html`${payments(report, form.highlights)}
    <p class="first-loss">${first}</p>
    ${verdictGrid(report, setAmount)} ${interleaved ? interleaving(interleaved, amount) : nothing}`;
}
