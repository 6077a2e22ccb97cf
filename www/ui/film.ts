import type { Playback } from "./playback";

/** An animation that can be stepped through at any pace, for export. */
export interface Film {
  /** How long it takes at the reader's speed. */
  seconds: number;
  /** Shows the moment `share` (0 to 1) of the way through. */
  pose: (share: number) => void;
  /** Puts everything back. */
  end: () => void;
}

export function filmOf(playback: Playback): Film {
  const { step, length, direction } = playback;
  return {
    seconds: length / playback.speed,
    pose: (share) => playback.hold(share * length),
    end: () => {
      playback.jumpTo(step);
      if (direction) playback.play(direction);
    },
  };
}
