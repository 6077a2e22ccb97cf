import { messageOf } from "../../support/errors";
import type { Figure } from "../figure";

/** The result of the latest job. The previous result stays until the next one arrives. */
export class JobResult<Value> {
  value: Value | undefined;
  /** The latest job's message, if it failed. */
  error: string | undefined;
  readonly #figure: Figure;
  #latest: { key: string; controller: AbortController } | undefined;

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  cancel(): void {
    this.#latest?.controller.abort();
  }

  /** Cancels the previous job and starts `job`. `key` names its inputs, and nothing is done if it has not changed. */
  request(key: string, job: (signal: AbortSignal) => Promise<Value>): void {
    if (key === this.#latest?.key) return;
    this.cancel();
    const controller = new AbortController();
    this.#latest = { key, controller };
    void this.#figure.runTask(async () => {
      try {
        this.value = await job(controller.signal);
        this.error = undefined;
      } catch (error) {
        controller.signal.throwIfAborted();
        this.error = messageOf(error);
        this.#latest = undefined;
      }
      this.#figure.refresh();
    });
  }

  /** Computes the value on the main thread if there is none yet. */
  fillNow(compute: () => Value): void {
    try {
      this.value ??= compute();
    } catch (error) {
      this.error = messageOf(error);
    }
    this.#figure.refresh();
  }
}
