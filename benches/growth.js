// Runs the command on an input and on one ten times its size, under a cap on memory and time.
import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { cost, scratch } from "./command.js";
import { median, round } from "./figures.js";
import { ball, binaryStl, obj, soup, textStl } from "./meshes.js";

const cap = { megabytes: 1500, seconds: 60 };
const RUNS = 3;

/** A bumpy ball as a model, with `times` as many voxels as at `resolution`. */
function model(resolution, times, name = "ball.mdl") {
  const side = `${Math.round(resolution * Math.cbrt(times))}`;
  cost(["bots", "convert", scratch("ball.obj", obj(ball(60))), scratch(name), "--resolution", side]);
  return scratch(name);
}

function sweep(times, name) {
  const target = ["--target", model(110, times)];
  cost(["bots", "plan", ...target, "--planner", "sweep", "-o", scratch("sweep.nbt")]);
  cost(["bots", "convert", scratch("sweep.nbt"), scratch(name)]);
  return ["bots", "check", ...target, scratch(name)];
}

const mesh = (write) => (times) => {
  const bytes = write(ball(Math.round(224 * Math.sqrt(times))));
  return ["bots", "convert", scratch("mesh", bytes), scratch("out.mdl")];
};

const plan = (planner) => (times) => {
  return ["bots", "plan", "--target", model(60, times), "--planner", planner, "--attempts", "0", "-o", scratch("out")];
};

function zip(times) {
  const bytes = readFileSync(model(10, 1));
  const problems = Array.from({ length: 100 * times }, (_, at) => [`${at}.mdl`, bytes]);
  return ["bots", "bench", scratch("p.zip", zipSync(Object.fromEntries(problems))), "--planner", "worms"];
}

function moves(times) {
  scratch("input", `{"before":[[2,2,0,4],[0,4,4,8],[2,0,0,2],[0,0,0,0]],"move":"left"}\n`.repeat(50_000 * times));
  return ["tiles", "move"];
}

const CASES = {
  "200,000 Code Jam cases": (times) => ["expogo", scratch("in", "123456789 -987654320\n".repeat(2e5 * times))],
  "50,000 tile moves": moves,
  "A sweep at R = 110": (times) => sweep(times, "t.nbt"),
  "The same as text": (times) => sweep(times, "t.txt"),
  "A .vox at R = 110": (times) => ["bots", "convert", model(110, times, "ball.vox"), scratch("out.mdl")],
  "100,000 triangles, binary STL": mesh((mesh) => binaryStl(soup(mesh))),
  "The same, text STL": mesh((mesh) => textStl(soup(mesh))),
  "The same, OBJ": mesh(obj),
  "A zip of 100 problems": zip,
  "A first plan of best at R = 60": plan("best"),
  "A plan of worms at R = 60": plan("worms"),
};

function typical(call) {
  const runs = Array.from({ length: RUNS }, () => cost(call, { cap, input: scratch("input") }));
  return ["seconds", "megabytes"].map((name) => median(runs.map((run) => run[name])));
}

scratch("input", "");
console.table(
  Object.entries(CASES).map(([input, call]) => {
    const [[seconds, megabytes], [moreSeconds, moreMegabytes]] = [1, 10].map((times) => typical(call(times)));
    return {
      input,
      seconds: round(seconds),
      "× 10 s": round(moreSeconds),
      "time ratio": round(moreSeconds / seconds),
      MB: round(megabytes),
      "× 10 MB": round(moreMegabytes),
    };
  }),
);
