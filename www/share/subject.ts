import type { Stage } from "../stage/stage";
import type { State } from "../state/attributes";
import type { Film } from "../ui/film";
import type { Playback } from "../ui/playback";

/** What Share needs of an exhibit. */
export interface Subject {
  readonly host: HTMLElement;
  readonly card: HTMLElement;
  readonly isDisposed: boolean;
  readonly isFilmable: boolean;
  readonly timeline: Playback | undefined;
  readonly shownStages: Stage[];
  state: () => State;
  description: () => string;
  filming: <Result>(shoot: (film: Film) => Promise<Result>) => Promise<Result>;
}
