// Where the positions of a game's graph go: a row for each total, from the top down.
import type { GraphNode } from "#player";

/** In pixels. */
export const NODE_SIDE = 36;
const PITCH = { x: 42, y: 68 };
const MARGIN = 10;

export interface Layout {
  /** Each node's centre. */
  places: { x: number; y: number }[];
  width: number;
  height: number;
}

/** The nodes must be in ascending order of their totals. */
export function layOut(nodes: GraphNode[]): Layout {
  const rows = new Map<number, number[]>();
  nodes.forEach(({ total }, index) => rows.set(total, [...(rows.get(total) ?? []), index]));
  const widest = Math.max(...[...rows.values()].map((row) => row.length));
  const [width, height] = [PITCH.x * (widest - 1), PITCH.y * (rows.size - 1)].map(
    (span) => span + NODE_SIDE + 2 * MARGIN,
  ) as [number, number];
  const places = nodes.map(() => ({ x: 0, y: 0 }));
  const above: number[][] = nodes.map(() => []);
  // Fewer lines cross if each node lies under those that lead to it.
  const mean = (index: number): number => (above[index] ?? []).reduce((sum, x, _, all) => sum + x / all.length, 0);
  [...rows.values()].forEach((row, level) =>
    row
      .sort((a, b) => mean(a) - mean(b))
      .forEach((index, column) => {
        const x = width / 2 + PITCH.x * (column - (row.length - 1) / 2);
        places[index] = { x, y: MARGIN + NODE_SIDE / 2 + PITCH.y * level };
        for (const next of nodes[index]?.next ?? []) above[next]?.push(x);
      }),
  );
  return { places, width, height };
}

/** An SVG path from the foot of one node to the top of each of some others. */
export function linksFrom({ places }: Layout, from: number, to: number[]): string {
  const { x, y } = places[from] ?? { x: 0, y: 0 };
  const link = ({ x: endX, y: endY }: { x: number; y: number }): string => {
    const [foot, top, bend] = [y + NODE_SIDE / 2, endY - NODE_SIDE / 2, (PITCH.y - NODE_SIDE) / 2];
    return `M${x} ${foot}C${x} ${foot + bend} ${endX} ${top - bend} ${endX} ${top}`;
  };
  return to
    .flatMap((index) => places[index] ?? [])
    .map(link)
    .join("");
}
