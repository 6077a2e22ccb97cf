import type { FigureValue, FigureValues } from "../state/values";
import type { Controller } from "./controller";

export function expogoValues({ solution }: Controller, setTarget: (target: string) => void): FigureValues {
  const [x = "0", y = "0"] = solution?.target.split(", ") ?? [];
  const coordinate = (digits: string, set: (text: string) => void): FigureValue => ({
    value: solution ? BigInt(digits) : null,
    range: [-Infinity, Infinity],
    set,
  });
  return {
    path: { value: solution?.path ?? "" },
    jumps: { value: solution?.jumps ?? null, text: solution && solution.jumps === undefined ? "no" : undefined },
    target: { value: solution?.target ?? null, text: solution?.target.replaceAll("-", "−"), set: setTarget },
    x: coordinate(x, (text) => setTarget(`${text},${y}`)),
    y: coordinate(y, (text) => setTarget(`${x},${text}`)),
  };
}
