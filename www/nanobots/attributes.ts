// The figure's attributes, both ways: what they ask for, and what would show the figure as it is.
import { crewRange, isPlanner, resolutionRange } from "#nanobots";
import { attributeOf, numberWithin, oneOf, wholeNumberOf, wordsOf, type State } from "../state/attributes";
import { COLOURINGS } from "./replay/overlays";
import { OVERLAYS, type Colours, type Overlay, type Viewer } from "./replay/viewer";
import { fetchFile } from "./runs/files";
import { fetchModel, referenceTo, type Request } from "./runs/models";
import { USUAL_SETTINGS, type Inputs, type Run, type Settings } from "./runs/run";

const DEFAULT_MODEL = "pagoda";

/** A change to one of these opens a new run. */
export const INPUT_ATTRIBUTES = [
  "model",
  "source",
  "trace",
  "compare",
  "rules",
  "planner",
  "crew",
  "sharding",
  "seconds",
  "resolution",
];

export function settingsOf(host: HTMLElement): Settings {
  return {
    crew: numberWithin(host, "crew", crewRange()),
    sharding: oneOf(host, "sharding", ["angled", "vertical"]),
    planner: attributeOf(host, "planner")?.toLowerCase() ?? USUAL_SETTINGS.planner,
    isLightning: oneOf(host, "rules", ["full", "lightning"]) === "lightning",
    resolution: numberWithin(host, "resolution", resolutionRange()),
  };
}

export async function inputsOf(host: HTMLElement, request: Request): Promise<Inputs> {
  const [sourceUrl, traceUrl, compare] = ["source", "trace", "compare"].map((name) => attributeOf(host, name));
  const model = attributeOf(host, "model") ?? (sourceUrl ? undefined : DEFAULT_MODEL);
  const [source, target, trace, rival] = await Promise.all([
    sourceUrl ? fetchModel(sourceUrl, request) : undefined,
    model ? fetchModel(model, request) : undefined,
    traceUrl ? fetchFile(traceUrl, request.signal) : undefined,
    compare && !isPlanner(compare) ? fetchFile(compare, request.signal) : compare?.toLowerCase(),
  ]);
  return { source, target, trace, rival };
}

/** The least x and the least z to show. */
function cutOf(host: HTMLElement): [number, number] {
  const cut = attributeOf(host, "cut") ?? "0,0";
  const [, x, z] = /^(\d+)[\s,]+(\d+)$/.exec(cut) ?? [];
  if (!z) throw new Error(`cut="${cut}": give the least x and the least z to show, such as 5,0`);
  return [Number(x), Number(z)];
}

function overlaysOf(host: HTMLElement): Overlay[] {
  const text = attributeOf(host, "overlays") ?? "";
  const names = wordsOf(text);
  if (names.every((name): name is Overlay => Object.hasOwn(OVERLAYS, name))) return names;
  throw new Error(`overlays="${text}": use any of ${Object.keys(OVERLAYS).join(", ")}`);
}

/** What each attribute does to the way that a run is seen. */
export function viewAppliers(host: HTMLElement, viewer: Viewer): Record<string, () => void> {
  return {
    layer: () => viewer.cutAt(1, wholeNumberOf(host, "layer") ?? Infinity),
    cut: () => cutOf(host).forEach((at, index) => viewer.cutAt(index === 0 ? 0 : 2, at)),
    colour: () => viewer.change({ colouring: oneOf(host, "colour", Object.keys(COLOURINGS) as Colours[]) }),
    ghost: () => viewer.change({ showsGhost: oneOf(host, "ghost", ["on", "off"]) !== "off" }),
    overlays: () => viewer.change({ overlays: overlaysOf(host) }),
    step: () => viewer.playback.seek(wholeNumberOf(host, "step") ?? 0),
  };
}

const unless = (isUsual: boolean, value: unknown): string | undefined => (isUsual ? undefined : String(value));

export function stateOf(viewer: Viewer, { inputs, settings }: Run): State {
  const { playback, cut } = viewer;
  const { source, target, trace, rival } = inputs;
  const isScaled = [source, target].some((model) => model?.isGenerated ?? model?.original);
  return {
    model: referenceTo(target),
    source: referenceTo(source),
    resolution: unless(!isScaled || !settings.resolution, settings.resolution),
    trace,
    compare: rival,
    rules: unless(!settings.isLightning, "lightning"),
    planner: unless(settings.planner === USUAL_SETTINGS.planner, settings.planner),
    crew: settings.crew?.toString(),
    sharding: unless(settings.sharding !== "vertical", settings.sharding),
    overlays: viewer.overlays.join(" ") || undefined,
    step: unless(playback.step === 0, playback.step),
    layer: unless(cut[1] >= viewer.cutRange(1)[1], cut[1]),
    cut: unless(cut[0] <= viewer.cutRange(0)[0] && cut[2] <= viewer.cutRange(2)[0], [cut[0], cut[2]]),
    colour: unless(viewer.colouring === viewer.colourings[0], viewer.colouring),
    ghost: unless(viewer.showsGhost, "off"),
    autoplay: unless(playback.direction !== 1, ""),
  };
}
