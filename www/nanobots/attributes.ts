// The figure's attributes, both ways: what they ask for, and what would show the figure as it is.
import { isPlanner } from "#nanobots";
import { attributeOf, wholeNumberOf, type State } from "../runtime/attributes";
import { fetchFile } from "./files";
import { fetchModel, referenceTo, type Request } from "./models";
import { CREWS } from "./crew";
import { RESOLUTIONS } from "./resolution";
import { USUAL_SETTINGS, type Inputs, type Run, type Settings } from "./run";
import { OVERLAYS, type Overlay, type Viewer } from "./viewer";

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

export function numberWithin(host: HTMLElement, name: string, [least, most]: [number, number]): number | undefined {
  const value = wholeNumberOf(host, name);
  if (value !== undefined && (value < least || value > most)) {
    throw new Error(`${name}="${value}": use ${least} to ${most}`);
  }
  return value;
}

export function settingsOf(host: HTMLElement): Settings {
  const rules = attributeOf(host, "rules") ?? "full";
  if (rules !== "full" && rules !== "lightning") throw new Error(`rules="${rules}": use full or lightning`);
  const sharding = attributeOf(host, "sharding")?.toLowerCase();
  if (sharding !== undefined && sharding !== "angled" && sharding !== "vertical")
    throw new Error(`sharding="${sharding}": use angled or vertical`);
  return {
    crew: numberWithin(host, "crew", CREWS),
    sharding,
    planner: attributeOf(host, "planner")?.toLowerCase() ?? USUAL_SETTINGS.planner,
    isLightning: rules === "lightning",
    resolution: numberWithin(host, "resolution", RESOLUTIONS),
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
export function cutOf(host: HTMLElement): [number, number] {
  const cut = attributeOf(host, "cut") ?? "0,0";
  const [, x, z] = /^(\d+)[\s,]+(\d+)$/.exec(cut) ?? [];
  if (!z) throw new Error(`cut="${cut}": give the least x and the least z to show, such as 5,0`);
  return [Number(x), Number(z)];
}

export function overlaysOf(host: HTMLElement): Overlay[] {
  const text = attributeOf(host, "overlays") ?? "";
  const names = text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (names.every((name): name is Overlay => Object.hasOwn(OVERLAYS, name))) return names;
  throw new Error(`overlays="${text}": use any of ${Object.keys(OVERLAYS).join(", ")}`);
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
