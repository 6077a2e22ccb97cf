// The eight algorithms of the Worms planner, each on a model that was made to show it.
import type { ReplayScene } from "#nanobots";
import type { Colours, PlanOverlay } from "../viewer";
import type { RunSettings } from "../../runs/run";

type Topic = Parameters<ReplayScene["longestStretch"]>[0];

export interface Stop {
  title: string;
  text: string;
  /** The first is shown, and the reader can choose among the rest. */
  models: [string, ...string[]];
  settings: Partial<RunSettings>;
  overlays: PlanOverlay[];
  colouring?: Colours;
  showsTrails?: boolean;
  /** The least z to show, or `half` to cut the near half away. */
  cut?: number | "half";
  /** As the attribute. Without it the model is fitted. */
  camera?: string;
  /** Where the replay starts: at the end, playing from step 0, or just before a bot's longest stretch of a topic. */
  start: "end" | "playing" | Topic;
  control?: "crew" | "sharding";
}

export const STOPS: Stop[] = [
  {
    title: "Surface",
    text: "Every voxel that touches air is marked with the air that it touches. Here the near half is cut away: green faces the outside, yellow faces a hollow, and grey is buried. Passages through a wall start from these marks.",
    models: ["box", "arch"],
    settings: { resolution: 28 },
    overlays: ["surface"],
    cut: "half",
    start: "end",
  },
  {
    title: "Hollows",
    text: "Flood the air from outside, and whatever stays dry is a hollow. A bot that is in one when its wall closes can never fly home. Hollows can lie within each other, so each also has a depth, which its colour shows.",
    models: ["shells", "rooms"],
    settings: {},
    overlays: ["hollows"],
    cut: "half",
    start: "end",
  },
  {
    title: "Yarns",
    text: "In Low harmonics nothing may float, so a part that hangs cannot wait for its layer. The bot first spins a yarn: a shortest path inside the model, one voxel thick, that runs up, across and down to the part.",
    models: ["chandelier"],
    settings: { crew: 1 },
    overlays: ["yarns"],
    start: "yarn",
  },
  {
    title: "How many bots",
    text: "Every step pays for the whole field, so more bots save energy until splitting, fusing and queueing cost more steps than they save. The planner predicts the curve and takes its lowest point. Try another number.",
    models: ["arch"],
    settings: {},
    overlays: [],
    colouring: "bot",
    start: "playing",
    control: "crew",
  },
  {
    title: "Shards",
    text: "Each bot gets a sector of equal volume round an axis. Leaning it gives more of each sector its own way to the floor, but longer flights. That often costs more than it saves. Here it saves 7 steps.",
    models: ["umbrella"],
    settings: { crew: 12, resolution: 25 },
    overlays: ["shards"],
    start: "end",
    control: "sharding",
  },
  {
    title: "Collisions",
    text: "No two bots may touch the same voxel in the same step. Each books its way ahead, and flies around or waits where a voxel is taken. It also waits when its next voxel has nothing to rest on yet.",
    models: ["umbrella", "arch"],
    settings: { crew: 12, sharding: "vertical" },
    overlays: [],
    showsTrails: true,
    start: "wait",
  },
  {
    title: "Filling",
    text: "Bots fill layer by layer from above, several voxels from each place, and never cut off a bot or a voxel that is still to come. One that has finished its share helps a neighbour. The colours show the order.",
    models: ["rooms", "arch"],
    settings: { crew: 3 },
    overlays: [],
    colouring: "time",
    start: "playing",
  },
  {
    title: "Wormholes",
    text: "A passage is left open in the wall of each hollow, so that no bot is sealed in. With the near half cut away, watch this one fly out through the wormholes of two finished domes, and plug each behind it.",
    // In the other models with a hollow, the bots leave while the roof is still open.
    models: ["shells"],
    settings: { crew: 1 },
    overlays: ["wormholes"],
    cut: 14,
    showsTrails: true,
    camera: "6,8,38,13.5,8,14",
    start: "plug",
  },
];
