import type { TilesStatus } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, checkbox, dropdown, textField } from "../ui/controls";
import type { Choice } from "./table";

const SIDES = { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6", 7: "7", 8: "8" } as Record<string, string>;
const MERGES = { pair: "Pairs", group: "Whole runs" } as Record<string, string>;

export interface Options {
  status: TilesStatus;
  showsBridges: boolean;
  /** It opens the game as a replay. */
  link: string;
  choose: (changes: Partial<Choice>) => void;
  toggleBridges: () => void;
  watch: () => void;
  copy: (text: string) => void;
}

export function optionsSheet({
  status,
  showsBridges,
  link,
  choose,
  toggleBridges,
  watch,
  copy,
}: Options): TemplateResult {
  const [columns = "4", rows = "4"] = status.size.split("x");
  const typed =
    /^[\d,]+$/.test(status.game) && !["2048", "987"].includes(status.game) ? status.game.replaceAll(",", ", ") : "";
  const sliding = html`<div class="row">
      Merge ${dropdown("Merge rule", MERGES, status.merge, (merge) => choose({ merge }))}
    </div>
    ${checkbox("Bridge the tiles that can merge", showsBridges, toggleBridges)}`;
  return html`<div class="options" role="group" aria-label="Options">
    ${textField("Your own tiles", typed, (game) => choose({ game }), "1, 2, 5, 10, 20")}
    <div class="row">
      Board ${dropdown("Columns", SIDES, columns, (columns) => choose({ size: `${columns}x${rows}` }))} ×
      ${dropdown("Rows", SIDES, rows, (rows) => choose({ size: `${columns}x${rows}` }))}
    </div>
    ${status.merge === "any" ? nothing : sliding}
    <label class="field"
      >Link to a replay
      <input
        type="text"
        readonly
        .value=${link}
        @focus=${(event: Event) => (event.currentTarget as HTMLInputElement).select()}
    /></label>
    <div class="row">${button("Copy the link", () => copy(link))} ${button("Replay this game", watch)}</div>
  </div>`;
}
