import expertBinary from "#expert.wasm";
import playerBinary from "#player.wasm";
import type { GameStatus } from "#tiles";
import { compiler } from "../../wasm/compile";
import { dedicatedWorkers } from "../../wasm/dedicated-worker";
import { jobRunner, type RunJob } from "../../wasm/workers";

export type PlayerJobs = typeof import("./player-jobs");
type ExpertJobs = typeof import("./expert-jobs");

const playerSource = (): Promise<{ default: string }> => import("./player-jobs?worker");
const compilePlayer = compiler(playerBinary);

export const runPlayer = jobRunner<PlayerJobs>(playerSource, compilePlayer);

export const startSolver = dedicatedWorkers<PlayerJobs>(playerSource, compilePlayer);

// The network is several times the size of an exported page, so that does without it.
const runExpert: RunJob<ExpertJobs> = FLAVOUR === "offline" ? runPlayer : /* @__PURE__ */ expertRunner();

function expertRunner(): RunJob<ExpertJobs> {
  return jobRunner<ExpertJobs>(() => import("./expert-jobs?worker"), compiler(expertBinary));
}

/** Only the game that the network knows is worth its download. */
export function searcherFor({ game, size, merge }: GameStatus): RunJob<ExpertJobs> {
  return game === "2048" && size === "4x4" && merge === "pair" ? runExpert : runPlayer;
}
