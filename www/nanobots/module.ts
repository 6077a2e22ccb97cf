import init, { Renderer, takePanic } from "#nanobots";
import binary from "#nanobots.wasm";
import workshop from "#workshop.wasm";
import { compiler } from "../runtime/compile";
import { PageModule } from "../runtime/page-module";
import { jobRunner } from "../worker/pool";

export const module = new PageModule(binary, { init, Renderer, takePanic });

export const runJob = jobRunner<typeof import("./jobs")>(() => import("./jobs?worker"), compiler(workshop));
