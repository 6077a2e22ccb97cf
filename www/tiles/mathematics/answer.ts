import { messageOf, type RunTask } from "../../support/errors";

/** The latest result of a slow question. The old one stays on show until the new one has come. */
export class Answer<Value> {
  value: Value | undefined;
  /** Why the latest question has no answer. */
  trouble: string | undefined;
  readonly #runTask: RunTask;
  readonly #onAnswer: () => void;
  #asked: { key: string; abort: AbortController } | undefined;

  constructor(runTask: RunTask, onAnswer: () => void) {
    this.#runTask = runTask;
    this.#onAnswer = onAnswer;
  }

  stop(): void {
    this.#asked?.abort.abort();
  }

  /** Does nothing if `key` names the question last asked. */
  ask(key: string, work: (signal: AbortSignal) => Promise<Value>): void {
    if (key === this.#asked?.key) return;
    this.#asked?.abort.abort();
    const abort = new AbortController();
    this.#asked = { key, abort };
    void this.#runTask(async () => {
      try {
        this.value = await work(abort.signal);
        this.trouble = undefined;
      } catch (error) {
        abort.signal.throwIfAborted();
        this.trouble = messageOf(error);
        this.#asked = undefined;
      }
      this.#onAnswer();
    });
  }

  /** For when there is no time to wait for a first answer. */
  hurry(work: () => Value): void {
    try {
      this.value ??= work();
    } catch (error) {
      this.trouble = messageOf(error);
    }
    this.#onAnswer();
  }
}
