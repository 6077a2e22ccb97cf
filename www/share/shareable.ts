import type { Solo } from "../attributes/registry";
import type { State } from "../attributes/serialise";
import type { Stage } from "../stage/stage";
import type { Clip } from "../ui/clip";
import type { Playback } from "../ui/playback";

/** The part of an exhibit that the Share dialog uses. */
export interface Shareable {
  readonly host: HTMLElement;
  readonly card: HTMLElement;
  readonly isDisposed: boolean;
  readonly canRecord: boolean;
  readonly timeline: Playback | undefined;
  readonly shownStages: Stage[];
  readonly solos: Solo[];
  readonly presentation: { readonly only: Solo | undefined };
  shareStates: () => State[];
  pinnedState: () => State | undefined;
  description: () => string;
  record: <Result>(capture: (clip: Clip) => Promise<Result>) => Promise<Result>;
}
