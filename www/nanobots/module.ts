import init, { Renderer, takePanic } from "#nanobots";
import binary from "#nanobots.wasm";
import solver from "#solver.wasm";
import { compiler } from "../wasm/compile";
import { PageModule } from "../wasm/page-module";
import { jobRunner } from "../wasm/workers";

export const module = new PageModule(binary, { init, Renderer, takePanic });

export const runJob = jobRunner<typeof import("./jobs")>(() => import("./jobs?worker"), compiler(solver));
