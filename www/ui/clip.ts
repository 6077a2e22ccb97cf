import type { Playback } from "./playback";

/** An animation that an export can step through at its own pace. */
export interface Clip {
  /** Its duration at the reader's speed. */
  seconds: number;
  /** Shows the moment `fraction` (0 to 1) of the way through. */
  seek: (fraction: number) => void;
  /** Returns the figure to how it was before. */
  restore: () => void;
}

export function clipOf(playback: Playback): Clip {
  const { step, length, direction } = playback;
  return {
    seconds: length / playback.speed / playback.tempo.pace,
    seek: (fraction) => playback.pauseAt(fraction * length),
    restore: () => {
      playback.jumpTo(step);
      if (direction) playback.play(direction);
    },
  };
}
