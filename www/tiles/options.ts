// The sheet of a board's options.
import { html, nothing, type TemplateResult } from "lit-html";
import { group, help, sheet } from "../exhibit/player";
import { replayLink } from "../state/linked-changes";
import { button, checkbox, dropdown, textField } from "../ui/controls";
import { copyButton } from "../ui/copy";
import type { SheetName } from "./analysis/contracts";
import type { BoardView } from "./board-view";
import type { Figure } from "./figure";
import type { Session } from "./session";

const SIDES = { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6", 7: "7", 8: "8" } as Record<string, string>;
const MERGES = { pair: "Pairs merge", group: "Whole runs merge" } as Record<string, string>;

export interface OptionsState {
  /** Whether the four buttons that slide are on show. */
  showsArrows: boolean;
  close: () => void;
}

export function optionsSheet(figure: Figure, session: Session, view: BoardView, state: OptionsState): TemplateResult {
  return sheet("Options", [
    rules(figure, session),
    study(figure, session),
    session.status.isAbstract ? nothing : aids(figure, view, state),
    replay(figure, session, state),
  ]);
}

function rules(figure: Figure, { status }: Session): TemplateResult {
  const [columns = "4", rows = "4"] = status.size.split("x");
  // Only an author's board can have a side of 1.
  const resize = (...sides: string[]): void =>
    figure.choose({ size: sides.map((side) => Math.max(2, +side)).join("x") });
  const typed = status.isTyped ? status.game.replaceAll(",", ", ") : "";
  return group(
    "Rules",
    html`<div class="row sides">
      Board ${dropdown("Columns", { [columns]: columns, ...SIDES }, columns, (columns) => resize(columns, rows))} ×
      ${dropdown("Rows", { [rows]: rows, ...SIDES }, rows, (rows) => resize(columns, rows))}
    </div>`,
    status.isAbstract
      ? nothing
      : html`${dropdown("Merge rule", MERGES, status.merge, (merge) => figure.choose({ merge }))}
        ${help("A run is any number of tiles in a line whose sum is a tile.")}`,
    textField("Your own tiles", typed, (game) => figure.choose({ game }), "1, 2, 5, 10"),
    help("Any list of values that has a 1. Each set of rules keeps its own game."),
  );
}

function aids(figure: Figure, view: BoardView, state: OptionsState): TemplateResult {
  const toggleBridges = (): void => {
    view.showsBridges = !view.showsBridges;
    figure.changed();
  };
  const toggleArrows = (): void => {
    state.showsArrows = !state.showsArrows;
    figure.refresh();
  };
  return group(
    "Help with playing",
    checkbox("Bridge the tiles that can merge", view.showsBridges, toggleBridges),
    checkbox("Show buttons that slide", state.showsArrows, toggleArrows),
  );
}

function study(figure: Figure, { status, replay }: Session): TemplateResult {
  const opener = (label: string, name: SheetName, isAvailable = true): TemplateResult =>
    button(label, () => figure.openSheet(name), { isAvailable });
  return group(
    "Study",
    html`<div class="row">
      ${opener("Set up", "setUp")}
      ${status.isAbstract ? nothing : [opener("Review", "review", (replay?.length ?? status.moves) > 0), opener("Perfect play", "perfect")]}
    </div>`,
  );
}

function replay(figure: Figure, { replayText, ownText }: Session, state: OptionsState): TemplateResult {
  const shared = replayText ?? ownText;
  const link = replayLink(figure.host, shared);
  const start = (): void => {
    state.close();
    figure.startReplay(shared);
  };
  const select = (event: Event): void => (event.currentTarget as HTMLInputElement).select();
  return group(
    "Replay",
    html`<div class="row">
        ${button("Replay this game", start, { text: "Replay" })} ${copyButton(() => link, { label: "Copy the link" })}
      </div>
      <label class="field"
        ><input type="text" readonly aria-label="Link to a replay" .value=${link} @focus=${select}
      /></label>`,
  );
}
