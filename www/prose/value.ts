// `<cubelab-value>`: one of a figure's values as live text.
import { REFRESH_EVENT, VALUES, type FigureValue, type ProseTarget } from "../state/values";
import { formatBigInteger } from "../ui/format";
import { freshRoot, make, pointWhileAttended, showMistake, withFigure } from "./figure";
import { ValueInput } from "./value-input";

function textOf({ value, text }: FigureValue): string {
  if (text !== undefined || typeof value === "string") return text ?? String(value);
  if (value === null) return "–";
  return (value < 0 ? "−" : "") + formatBigInteger(String(value).replace("-", ""));
}

export function value(host: HTMLElement, signal: AbortSignal): void {
  const name = host.getAttribute("name")?.trim().toLowerCase() ?? "";
  const label = make("span", "value", make("slot", ""));
  freshRoot(host).append(label);
  if (host.hasAttribute("highlight")) Object.assign(label, { tabIndex: 0, className: "value term" });
  let input: ValueInput | undefined;

  const update = (figure: ProseTarget): void => {
    const values = figure[VALUES];
    const current = values?.[name];
    if (values?.step && !current) showMistake(host, `name="${name}": use ${Object.keys(values).join(", ")}`);
    // What the author wrote stays until there is something to say.
    if (!current || current.isPending) return;
    // The text is the element's own, so that it can be copied and searched like the rest of the sentence.
    const text = textOf(current);
    if (host.textContent !== text) host.textContent = text;
    if (current.set && !host.hasAttribute("readonly"))
      (input ??= new ValueInput(host, label, name)).update(current, text);
  };

  withFigure(host, signal, (figure) => {
    let isDue = false;
    // A figure refreshes several times in the course of one change.
    const updateSoon = (): void => {
      if (isDue) return;
      isDue = true;
      queueMicrotask(() => {
        isDue = false;
        if (!signal.aborted) update(figure);
      });
    };
    figure.addEventListener(REFRESH_EVENT, updateSoon, { signal });
    pointWhileAttended(host, figure, signal);
    update(figure);
  });
}
