import type { BitsLesson } from "#expogo";
import { html, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import type { Highlights } from "../exhibit/highlights";

/** Scrolls a long number so that the current bit can be seen. */
function reveal(rows: Element | undefined): void {
  requestAnimationFrame(() => {
    const bit = rows?.querySelector<HTMLElement>(".current");
    if (rows && bit) rows.scrollLeft = bit.offsetLeft - 0.7 * rows.clientWidth;
  });
}

/** The distances left in binary, `phase` (0 to 1) of the way through a jump. The bits change from right to left. */
export function bitRows(lesson: BitsLesson, phase: number, highlights: Highlights): TemplateResult {
  const { before, after, axis, column, lastChanged, hasConflict } = lesson;
  const reached = column + Math.floor(phase * (lastChanged - column + 1.6));
  const row = (name: string, index: 0 | 1): TemplateResult => {
    const bits = Array.from(before[index], (old, at) => {
      const isChanging = index === axis && at >= column && at <= lastChanged;
      const digit = isChanging && at < reached ? after[index][at] : old;
      const classes = {
        one: digit === "1",
        highlighted: highlights.has(`jump ${at + 1}`, "xy".charAt(index)),
        spent: at < column,
        current: at === column && index === axis,
        ahead: at === column + 1 && phase < 1,
        conflict: at === column + 1 && hasConflict && reached <= at,
        carried: isChanging && hasConflict && at > column && at < reached,
      };
      return html`<span
        class=${Object.entries(classes)
          .flatMap(([name, isOn]) => (isOn ? name : []))
          .join(" ")}
        >${digit}</span
      >`;
    });
    return html`<div><b>${name}</b>${bits.reverse()}</div>`;
  };
  return html`<div
    class="digit-rows bits"
    role="group"
    tabindex="0"
    aria-label="The distances left, in binary"
    ${guard([lesson.text], () => ref((rows) => reveal(rows)))}
  >
    ${row("|x|", 0)}${row("|y|", 1)}
  </div>`;
}
