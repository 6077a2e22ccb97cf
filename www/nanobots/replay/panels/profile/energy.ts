import { html, type TemplateResult } from "lit-html";
import { group, help } from "../../../../exhibit/player";
import { formatInteger } from "../../../../ui/format";
import { styled } from "../../../../ui/swatch";
import type { Lane } from "../../../runs/lane";

export function energyByCause({ status }: Lane): TemplateResult {
  const share = (amount: bigint): number => Math.max(0, (100 * Number(amount)) / Math.max(1, Number(status.energy)));
  const part = ([name, amount]: [string, bigint]): TemplateResult =>
    html`<div>
      <dt>${name}</dt>
      <dd>${formatInteger(amount)}</dd>
      <dd class="meter"><i ${styled({ width: `${share(amount)}%` })}></i></dd>
    </div>`;
  return group(
    "Energy so far",
    html`<dl class="energy-parts">${status.spentOn.map(part)}</dl>`,
    help(
      `Every step pays for a field that fills the cube. In High it holds up floating matter, and costs ten times as much
      as in Low. So a cheap plan is a short one that stays in Low.`,
    ),
  );
}
