/** Lets work run while its weights add up to no more than a capacity. The rest waits its turn. */
export class Semaphore {
  readonly #capacity: number;
  readonly #waiting = new Set<{ weight: number; start: () => void }>();
  #running = 0;
  #used = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Work that is heavier than the capacity runs alone. Aborting `signal` gives up the wait. */
  async run<Result>(weight: number, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const giveUp = (): void => {
        this.#waiting.delete(turn);
        reject(signal.reason as Error);
        this.#admit();
      };
      const start = (): void => {
        signal.removeEventListener("abort", giveUp);
        resolve();
      };
      const turn = { weight, start };
      signal.addEventListener("abort", giveUp);
      this.#waiting.add(turn);
      this.#admit();
    });
    try {
      return await work();
    } finally {
      this.#running--;
      this.#used -= weight;
      this.#admit();
    }
  }

  #admit(): void {
    for (const turn of this.#waiting) {
      if (this.#running > 0 && this.#used + turn.weight > this.#capacity) return;
      this.#waiting.delete(turn);
      this.#running++;
      this.#used += turn.weight;
      turn.start();
    }
  }
}
