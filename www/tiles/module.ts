import init, { Renderer, takePanic } from "#tiles";
import binary from "#tiles.wasm";
import { PageModule } from "../runtime/page-module";
import { jobRunner } from "../worker/pool";

export const module = new PageModule(binary, { init, Renderer, takePanic });

export const runJob = jobRunner<typeof import("./jobs")>(() => import("./jobs?worker"), module.compile);
