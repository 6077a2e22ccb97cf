import { slideBoard, type Stack } from "#tiles";
import binary from "#tiles.wasm";
import { module } from "../tiles/module";
import { libraryRunner, signalOf } from "./jobs";
import type * as Library from "./types";

const runJob = libraryRunner<typeof import("../tiles/jobs")>(() => import("../tiles/jobs?worker"), binary);

const coinsOf = (stacks: Stack[]): bigint[] =>
  stacks.flatMap(({ coin, count }) => Array<bigint>(count).fill(BigInt(coin)));

export const tiles: typeof Library.tiles = {
  async move(board, direction, { game = "2048", merge } = {}) {
    if (!Array.isArray(board) || !board.every((row) => Array.isArray(row)))
      throw new TypeError("a board is a list of rows, such as [[2, 2], [0, 4]]");
    if (typeof direction !== "string") throw new TypeError("give a direction: left, right, up or down");
    await module.load();
    return slideBoard({ game, merge }, board, direction);
  },

  async change(coins, amount, options = {}) {
    const { greedy, shortfall, optimal } = await runJob(signalOf(options), "makeChange", String(coins), String(amount));
    return { greedy: shortfall === "0" ? coinsOf(greedy) : null, optimal: optimal ? coinsOf(optimal) : null };
  },

  async maximum(family, cells, options = {}) {
    const { rows } = await runJob(signalOf(options), "maximumTable", String(family), String(cells));
    const { total = "0", isExact } = rows.at(-1) ?? {};
    return isExact ? { max_total: BigInt(total) } : { max_total: null, at_least: BigInt(total) };
  },
};
