// What the reader attempts: one of the levels, or the problem of a run.
import { galleryEntries } from "#nanobots";
import { levels, type Level } from "#pilot";
import { customModel, type NamedModel } from "../files/model";
import { runSolver } from "../modules";
import { DEFAULT_SETTINGS, type Run, type RunSettings } from "../runs/run";

export interface Puzzle {
  name: string;
  source: NamedModel | undefined;
  target: NamedModel | undefined;
  /** `crew` is the most bots that the reader may use, and `planner` sets the par. */
  settings: RunSettings;
  /** With its number, from 1. */
  level?: Level & { number: number };
  /** The run that it was taken from. */
  run?: Run;
}

let all: Puzzle[] | undefined;

/** The module must have loaded. */
export function levelPuzzles(): Puzzle[] {
  return (all ??= levels().map((level, index) => ({
    name: level.title,
    source: level.source && customModel(level.title, level.source),
    target: level.target && customModel(level.title, level.target),
    settings: { ...DEFAULT_SETTINGS, crew: level.bots },
    level: { ...level, number: index + 1 },
  })));
}

export function puzzleOfRun(run: Run): Puzzle {
  const { source, target } = run.inputs;
  return {
    name: galleryEntries().find(({ name }) => name === run.name)?.title ?? run.name,
    source,
    target,
    settings: run.settings,
    run,
  };
}

/** The energy of the planner's first plan. `undefined` for a large model that is not being planned anyway. */
export async function parOf(
  { source, target, settings, run }: Puzzle,
  signal: AbortSignal,
): Promise<number | undefined> {
  if (run?.isPlanned && !run.inputs.trace && !run.isStopped) {
    await run.completed;
    return run.lanes[0]?.totalEnergy;
  }
  if (run?.isLarge) return undefined;
  const problem = [source?.bytes, target?.bytes, settings.isLightning] as const;
  return (await runSolver(signal, "makePlan", ...problem, settings, () => undefined)).energy;
}
