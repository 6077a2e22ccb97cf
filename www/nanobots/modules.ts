// The replay's WebAssembly module, and the two that only workers run. The editor's is in create/mode.ts.
import importerBinary from "#importer.wasm";
import init, { Renderer, takePanic } from "#nanobots";
import binary from "#nanobots.wasm";
import solverBinary from "#solver.wasm";
import { compiler } from "../wasm/compile";
import { PageModule } from "../wasm/page-module";
import { jobRunner } from "../wasm/workers";

export const replayModule = new PageModule(binary, { init, Renderer, takePanic });

export const runSolver = jobRunner<typeof import("./solver-jobs")>(
  () => import("./solver-jobs?worker"),
  compiler(solverBinary),
);

export const runImporter = jobRunner<typeof import("./importer-jobs")>(
  () => import("./importer-jobs?worker"),
  compiler(importerBinary),
);
