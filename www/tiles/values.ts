import { maxCells, type GameStatus } from "#tiles";
import type { FigureValue, FigureValues } from "../state/values";
import { formatBigInteger } from "../ui/format";
import { coinsIn } from "./mathematics/change-panel";
import type { Mathematics } from "./mathematics/mathematics";
import type { Mode } from "./settings";

const PENDING = { value: null, isPending: true };

function maximumValue(total: string, isExact: boolean): FigureValue {
  return { value: BigInt(total), text: `${isExact ? "" : "at least "}${formatBigInteger(total)}` };
}

/** Those of the board, less any that Change or Maximum has its own answer to. */
export function tileValues(status: GameStatus, mode: Mode, mathematics: Mathematics): FigureValues {
  const { change, maximum, cells } = mathematics;
  const report = change.error ? undefined : change.value;
  const amount = /^\d+$/.test(mathematics.amount) ? mathematics.amount : report?.amount;
  const values: FigureValues = {
    score: { value: BigInt(status.score) },
    total: { value: BigInt(status.total) },
    maximum: maximumValue(status.maximum, status.isMaximumExact),
    coins: { value: status.greedyForm.length },
    fewest: { value: null },
    amount: { value: null },
    cells: { value: status.board.flat().length },
  };
  if (mode === "change") {
    const count = (coins: number | undefined): FigureValue =>
      (report ?? change.error) ? { value: coins ?? null } : PENDING;
    const value = amount === undefined ? null : BigInt(amount);
    values.amount = { value, range: [0, Infinity], set: (amount) => mathematics.edit({ amount }) };
    values.total = { value };
    values.coins = count(report?.shortfall === "0" ? coinsIn(report.greedy) : undefined);
    values.fewest = count(report?.optimal && coinsIn(report.optimal));
  } else if (mode === "maximum") {
    const row = maximum.value?.rows[cells - 1];
    values.cells = { value: cells, range: [1, maxCells()], set: (cells) => mathematics.edit({ cells: Number(cells) }) };
    values.maximum = row ? maximumValue(row.total, row.isExact) : PENDING;
  }
  return values;
}
