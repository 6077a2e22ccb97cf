import { html, type TemplateResult } from "lit-html";

/** SVG path data on a 24×24 grid. */
const PATHS = {
  chart: "M4 5v14h16M7.5 15l3.5-4.5 3 2.5 5-6.5",
  close: "M7 7l10 10M17 7L7 17",
  copy: "M9 9h10v11H9zM5 15V4h10",
  down: "M12 5v14M6 13l6 6 6-6",
  expand: "M14 5h5v5M19 5l-5.5 5.5M10 19H5v-5M5 19l5.5-5.5",
  fit: "M4 9V5h4M20 9V5h-4M4 15v4h4M20 15v4h-4M12 11v2",
  flat: "M5 5h14v14H5zM12 5v14M5 12h14",
  folder: "M4 6h6l2 2.5h8V18H4z",
  follow: "M3 18c1-6 4-6 5 0 2-15 10-15 12-2M17 14l3 3 2-4",
  layers: "M12 4l8 4.5-8 4.5-8-4.5zM4 12.5l8 4.5 8-4.5M4 16.5l8 4.5 8-4.5",
  left: "M19 12H5M11 6l-6 6 6 6",
  next: "M10 6l6 6-6 6",
  panel: "M4 5h16v14H4zM14 5v14",
  pause: "M8.5 6v12M15.5 6v12",
  pencil: "M5 19l1-4L16.5 4.5l3 3L9 18zM14 7l3 3",
  pin: "M9 4h6l-1 6 3.5 4h-11L10 10zM12 14v6",
  play: "M8 5.5v13l11-6.5z",
  playBack: "M16 5.5v13L5 12z",
  previous: "M14 6l-6 6 6 6",
  redo: "M15 6l4 4-4 4M19 10H9.5a4.5 4.5 0 000 9H13",
  right: "M5 12h14M13 6l6 6-6 6",
  settings: "M4 8h16M4 16h16M9 5v6M15 13v6",
  send: "M12 15V4M8 7.5L12 4l4 3.5M5 12v7h14v-7",
  shrink: "M19 10h-5V5M14 10l5.5-5.5M5 14h5v5M10 14l-5.5 5.5",
  stepBack: "M17 6.5v11L9.5 12zM6.5 6v12",
  stepForward: "M7 6.5v11l7.5-5.5zM17.5 6v12",
  sum: "M17 8V5H7l6 7-6 7h10v-3",
  target: "M12 7a5 5 0 100 10 5 5 0 000-10zM12 3v4M12 17v4M3 12h4M17 12h4",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  trash: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  undo: "M9 6L5 10l4 4M5 10h9.5a4.5 4.5 0 010 9H11",
  up: "M12 19V5M6 11l6-6 6 6",
  zoomIn: "M12 6v12M6 12h12",
  zoomOut: "M6 12h12",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" data-icon=${name} viewBox="0 0 24 24" aria-hidden="true">
    <path d=${PATHS[name]} />
  </svg>`;
}
