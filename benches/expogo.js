// Times the command on a million Code Jam cases of the hardest test set's size.
import { execFileSync } from "node:child_process";
import { median, round } from "./figures.js";

const CASES = 1_000_000;
const coordinate = (index, prime) => ((index * prime) % 2_000_000_001) - 1_000_000_000;
// An odd sum makes every case one that has a path to work out.
const line = (_, index) => `${coordinate(index, 982_451_653) | 1} ${coordinate(index, 715_225_739) & ~1}\n`;
const input = `${CASES}\n${Array.from({ length: CASES }, line).join("")}`;

const times = Array.from({ length: 5 }, () => {
  const start = performance.now();
  execFileSync("target/release/cubelab", ["expogo"], { input, stdio: ["pipe", "ignore", "inherit"] });
  return performance.now() - start;
});
console.table([{ cases: CASES, ms: round(median(times)) }]);
