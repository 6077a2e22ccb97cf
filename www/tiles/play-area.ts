// The board among its scores, its prompt and its buttons.
import { html, nothing, type TemplateResult } from "lit-html";
import { button, iconButton } from "../ui/controls";
import type { Autoplayer } from "./autoplayer";
import type { Figure } from "./figure";
import { autoplayButtons, gameOverBar, historyButtons, moveButtons, scores } from "./play-bars";
import { prompt } from "./prompt";
import { screenReaderBoard } from "./screen-reader";
import type { Session } from "./session";
import type { Settings } from "./settings";
import type { SidePanel } from "./side-panel";

interface PlayParts {
  session: Session;
  autoplayer: Autoplayer;
  settings: Settings;
  panel: SidePanel;
  cursor: number | undefined;
  leaveReplay: () => void;
}

export function playArea(figure: Figure, picture: TemplateResult, parts: PlayParts): TemplateResult {
  const { session, autoplayer, settings, panel, cursor, leaveReplay } = parts;
  const { status, replay, isScripted } = session;
  const isQuiet = autoplayer.strategy !== undefined || replay?.direction !== undefined;
  const [moves, computer] = [moveButtons(session, autoplayer, panel.showsArrows), computerButtons(figure, parts)];
  return html`<div class="play ${replay ? "in-replay" : ""}">
    ${scores(session)}
    <div class="scene">${picture}</div>
    <p class="hint" part="legend" role="status">${panel.sheet?.prompt ?? prompt(session, autoplayer)}</p>
    ${figure.presentation.shows("legend") ? nothing : gameOverBar(session)}
    <div class="moves" part="timeline" ?hidden=${!moves}>${moves}</div>
    <div class="history" part="legend">
      ${replay ? button(isScripted ? "Play it yourself" : "Back to my game", leaveReplay) : historyButtons(session, autoplayer)}
      ${settings.hasScript && !replay ? iconButton("play", "Show the moves again", () => autoplayer.interrupt(() => settings.showScript())) : nothing}
    </div>
    ${computer ? html`<div class="autoplay" part="timeline">${computer}</div>` : nothing}
    ${screenReaderBoard(status, cursor, isQuiet)}
  </div>`;
}

/** Once there is nothing left to play, Review takes the place of Hint and Auto. */
function computerButtons(figure: Figure, { session, autoplayer, panel }: PlayParts): TemplateResult | undefined {
  const { status, replay, isScripted } = session;
  const isFinished = replay ? !isScripted && replay.length > 0 : status.isOver && status.moves > 0;
  if (isFinished && !status.isAbstract && figure.presentation.shows("panel") && !panel.sheet)
    return button("Review", () => figure.openSheet("review"));
  return replay ? undefined : autoplayButtons(session, autoplayer, () => figure.hint());
}
