import { crewRange, isPlanner, resolutionRange } from "#nanobots";
import { NANOBOTS_ATTRIBUTES, type NanobotsAttributes } from "../attributes/nanobots";
import { AttributeReader } from "../attributes/reader";
import type { ReopeningName } from "../attributes/table";
import { fetchFile, fetchModel, openTrace, type LoadContext } from "./files/open";
import type { Inputs } from "./runs/run";
import type { RunRequest } from "./runs/store";

export type Attributes = AttributeReader<NanobotsAttributes>;

export function attributesOf(host: HTMLElement): Attributes {
  return new AttributeReader(host, NANOBOTS_ATTRIBUTES, { crew: crewRange, resolution: resolutionRange });
}

/** The run that the attributes ask for. `seconds` is read after it has loaded, so that a wrong value cannot stop it. */
export function requestedRun(attributes: Attributes): RunRequest {
  const { model, source, trace, compare, rules, ...settings } = {
    crew: attributes.get("crew"),
    sharding: attributes.given("sharding"),
    planner: attributes.get("planner").toLowerCase(),
    rules: attributes.get("rules"),
    resolution: attributes.get("resolution"),
    model: attributes.get("source") ? attributes.given("model") : attributes.get("model"),
    source: attributes.get("source"),
    trace: attributes.get("trace"),
    compare: attributes.get("compare"),
  } satisfies Record<Exclude<ReopeningName<NanobotsAttributes>, "seconds">, unknown>;
  const getInputs = async (context: LoadContext): Promise<Inputs> => {
    const { signal } = context;
    const [sourceModel, target, traceFile, rivalFile] = await Promise.all([
      source ? fetchModel(source, context) : undefined,
      model ? fetchModel(model, context) : undefined,
      trace ? fetchFile(trace, signal) : undefined,
      compare && !isPlanner(compare) ? fetchFile(compare, signal) : undefined,
    ]);
    return {
      source: sourceModel,
      target,
      trace: traceFile && (await openTrace(traceFile, signal)),
      rival: rivalFile ? await openTrace(rivalFile, signal) : compare?.toLowerCase(),
    };
  };
  return { settings: { ...settings, isLightning: rules === "lightning" }, getInputs };
}
