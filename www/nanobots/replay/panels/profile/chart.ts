// The picture of what each bot does: a row for each bot, a column for each part of the steps, and High above them.
import { html, svg, type TemplateResult } from "lit-html";

/** The class and the title of each task, in the order of the core's counts. */
export const TASKS = [
  ["voxel", "One voxel"],
  ["line", "Line"],
  ["plane", "Plane"],
  ["box", "Box"],
  ["flying", "Flying"],
  ["waiting", "Waiting"],
  ["mustering", "Splitting or fusing"],
] as const;

const FIELDS = ["low", "needed", "needless"];
export const MAX_COLUMNS = 128;

/** A cell is a stack of its shares of `counts`, which are for each of `classes`. Returns a path for each class. */
function stacks(
  classes: readonly string[],
  [columns, rows]: [number, number],
  gap: [number, number],
  counts: (column: number, row: number) => Uint32Array,
  stepsIn: (column: number) => number,
): TemplateResult {
  const paths = classes.map(() => "");
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      let bottom = row + 1 - gap[1];
      counts(column, row).forEach((count, index) => {
        if (count === 0) return;
        const height = ((1 - gap[1]) * count) / stepsIn(column);
        const top = (bottom -= height).toFixed(3);
        paths[index] = `${paths[index] ?? ""}M${column} ${top}h${1 - gap[0]}v${height.toFixed(3)}H${column}z`;
      });
    }
  }
  return html`<svg viewBox="0 0 ${columns} ${rows}" preserveAspectRatio="none" aria-hidden="true">
    ${classes.map((name, index) => svg`<path data-kind=${name} d=${paths[index] ?? ""} />`)}
  </svg>`;
}

/** `data` is from `profileChart`. Returns the strip for High, and the rows of the bots. */
export function plot(data: Uint32Array, bots: number): [TemplateResult, TemplateResult] {
  const stride = FIELDS.length + bots * TASKS.length;
  const columns = data.length / stride;
  const part = (start: number, length: number): Uint32Array => data.subarray(start, start + length);
  const fields = (column: number): Uint32Array => part(column * stride, FIELDS.length);
  const tasks = (column: number, row: number): Uint32Array =>
    part(column * stride + FIELDS.length + row * TASKS.length, TASKS.length);
  const stepsIn = (column: number): number => fields(column).reduce((sum, steps) => sum + steps);
  const gap = columns <= MAX_COLUMNS / 2 ? 0.12 : 0;
  const taskClasses = TASKS.map(([name]) => name);
  return [
    stacks(FIELDS, [columns, 1], [gap, 0], fields, stepsIn),
    stacks(taskClasses, [columns, bots], [gap, 0.12], tasks, stepsIn),
  ];
}
