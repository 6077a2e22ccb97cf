import { crewRange, resolutionRange } from "#nanobots";
import { NANOBOTS_ATTRIBUTES, type NanobotsAttributes } from "../attributes/nanobots";
import { AttributeReader } from "../attributes/reader";
import type { ReopeningName } from "../attributes/table";
import type { RunReferences } from "./runs/references";
import type { RunSettings } from "./runs/run";

export type Attributes = AttributeReader<NanobotsAttributes>;

export function attributesOf(host: HTMLElement): Attributes {
  return new AttributeReader(host, NANOBOTS_ATTRIBUTES, { crew: crewRange, resolution: resolutionRange });
}

/** The run that the attributes ask for. `seconds` is read after it has loaded, so that a wrong value cannot stop it. */
export function requestedRun(attributes: Attributes): [RunReferences, RunSettings] {
  const { model, source, trace, compare, rules, up, fill, floating, ...settings } = {
    crew: attributes.get("crew"),
    sharding: attributes.given("sharding"),
    planner: attributes.get("planner").toLowerCase(),
    rules: attributes.get("rules"),
    resolution: attributes.get("resolution"),
    up: attributes.get("up"),
    fill: attributes.get("fill"),
    floating: attributes.get("floating"),
    model: attributes.get("source") ? attributes.given("model") : attributes.get("model"),
    source: attributes.get("source"),
    trace: attributes.get("trace"),
    compare: attributes.get("compare"),
  } satisfies Record<Exclude<ReopeningName<NanobotsAttributes>, "seconds">, unknown>;
  return [
    { model, source, trace, compare },
    { ...settings, isLightning: rules === "lightning", importSettings: { up, fill, floating } },
  ];
}
