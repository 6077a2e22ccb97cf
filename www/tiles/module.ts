import init, { Renderer, takePanic } from "#tiles";
import binary from "#tiles.wasm";
import { PageModule } from "../wasm/page-module";
import { jobRunner } from "../wasm/workers";

export const module = new PageModule(binary, { init, Renderer, takePanic });

export const runJob = jobRunner<typeof import("./jobs")>(() => import("./jobs?worker"), module.compile);
