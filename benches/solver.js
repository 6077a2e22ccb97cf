// Solves 2048 on the two largest boards that fit, beside a plain solver, and checks both against the reference values.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cost, scratch } from "./command.js";
import { DATA } from "../tests/browser/support/reference-data.js";

const build = "bench --locked --bench plain_solver --no-run --message-format json";
const messages = execFileSync("cargo", build.split(" "), { encoding: "utf8", maxBuffer: 2 ** 26 })
  .trim()
  .split("\n");
const plainSolver = messages
  .map((line) => JSON.parse(line))
  .find(({ target }) => target?.name === "plain_solver").executable;

const reference = readFileSync(join(DATA, "tiles/solved.csv"), "utf8")
  .split("\n")
  .map((line) => line.split(","));

/** The reference is rounded, to as many places as it shows. */
function assertRoundsTo(value, text) {
  assert.equal(value.toFixed(text.split(".")[1]?.length ?? 0), text);
}

function run(args, program) {
  const [output, start] = [scratch("solution.json"), performance.now()];
  const { seconds, megabytes } = cost(args, { program, output });
  return { seconds, megabytes, wall: (performance.now() - start) / 1000, ...JSON.parse(readFileSync(output, "utf8")) };
}

const rows = ["4x2", "3x3"].map((size) => {
  const [ours, plain] = [run(["tiles", "solve", "--size", size, "--json"]), run(size.split("x"), plainSolver)];
  for (const [, , positions, score, , tile, chance] of reference.filter(
    (row) => row[0] === "2048" && row[1] === size,
  )) {
    for (const solution of [ours, plain]) {
      assert.equal(solution.positions, Number(positions));
      assertRoundsTo(solution.expected_score, score);
    }
    assertRoundsTo(ours.chances[tile], chance);
  }
  const shown = ({ seconds, wall, megabytes }) =>
    `${seconds.toFixed(1)} s, ${wall.toFixed(1)} s by the clock, ${Math.round(megabytes)} MB`;
  return {
    size,
    cubelab: shown(ours),
    plain: shown(plain),
    "plain ÷ cubelab": (plain.seconds / ours.seconds).toFixed(2),
  };
});
console.table(rows);
