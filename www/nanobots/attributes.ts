// The figure's attributes, both ways: what they ask for, and what would show the figure as it is.
import { crewRange, isPlanner, resolutionRange } from "#nanobots";
import { NANOBOTS_ATTRIBUTES, type NanobotsAttributes } from "../attributes/nanobots";
import { AttributeReader } from "../attributes/reader";
import type { Handlers, ReopeningName, StateValues } from "../attributes/table";
import type { Viewer } from "./replay/viewer";
import { fetchFile } from "./runs/files";
import { fetchModel, referenceTo, type Request } from "./runs/models";
import type { Inputs, Run, Settings } from "./runs/run";

export type Attributes = AttributeReader<NanobotsAttributes>;

export function attributesOf(host: HTMLElement): Attributes {
  return new AttributeReader(host, NANOBOTS_ATTRIBUTES, { crew: crewRange, resolution: resolutionRange });
}

/** The run that the attributes ask for. `seconds` is read once it has loaded, so that a wrong value cannot stop it. */
export function runOf(attributes: Attributes): {
  settings: Settings;
  fetchInputs: (request: Request) => Promise<Inputs>;
} {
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
  const fetchInputs = async (request: Request): Promise<Inputs> => {
    const files = await Promise.all([
      source ? fetchModel(source, request) : undefined,
      model ? fetchModel(model, request) : undefined,
      trace ? fetchFile(trace, request.signal) : undefined,
      compare && !isPlanner(compare) ? fetchFile(compare, request.signal) : compare?.toLowerCase(),
    ]);
    return { source: files[0], target: files[1], trace: files[2], rival: files[3] };
  };
  return { settings: { ...settings, isLightning: rules === "lightning" }, fetchInputs };
}

/** What each attribute does to the way that a run is seen. */
export function viewHandlers(
  viewer: Viewer,
): Pick<Handlers<NanobotsAttributes>, "layer" | "cut" | "colour" | "ghost" | "overlays" | "step"> {
  return {
    layer: (layer = Infinity) => viewer.cutAt(1, layer),
    cut: ([x, z]) => {
      viewer.cutAt(0, x);
      viewer.cutAt(2, z);
    },
    colour: (colouring) => viewer.change({ colouring }),
    ghost: (ghost) => viewer.change({ showsGhost: ghost === "on" }),
    overlays: (overlays = []) => viewer.change({ overlays }),
    step: (step) => viewer.playback.seek(step),
  };
}

export function stateOf(viewer: Viewer, { inputs, settings }: Run): StateValues<NanobotsAttributes> {
  const { playback, cut } = viewer;
  const { source, target, trace, rival } = inputs;
  const isScaled = [source, target].some((model) => model?.isGenerated ?? model?.original);
  const isCut = cut[0] > viewer.cutRange(0)[0] || cut[2] > viewer.cutRange(2)[0];
  return {
    model: referenceTo(target),
    source: referenceTo(source),
    resolution: isScaled ? settings.resolution : undefined,
    trace,
    compare: rival,
    rules: settings.isLightning ? "lightning" : "full",
    planner: settings.planner,
    crew: settings.crew,
    sharding: settings.sharding,
    overlays: viewer.overlays,
    step: playback.step,
    layer: cut[1] < viewer.cutRange(1)[1] ? cut[1] : undefined,
    cut: isCut ? [cut[0], cut[2]] : undefined,
    colour: viewer.colouring === viewer.colourings[0] ? undefined : viewer.colouring,
    ghost: viewer.showsGhost ? "on" : "off",
    autoplay: playback.direction === 1,
  };
}
