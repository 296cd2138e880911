// A task that repeats, with never two runs at once.

export class Loop {
  #woken = false;
  #stopResting = () => {};

  /**
   * @param {() => Promise<void>} task
   * @param {() => number} period Milliseconds from the start of one run to that of the next.
   * @param {(error: unknown) => void} onError
   */
  constructor(task, period, onError) {
    this.task = task;
    this.period = period;
    this.onError = onError;
  }

  /** Has it run again as soon as it can. */
  wake() {
    this.#woken = true;
    this.#stopResting();
  }

  async run() {
    for (;;) {
      const start = performance.now();
      this.#woken = false;
      await this.task().catch(this.onError);
      if (this.#woken) continue;
      await new Promise((resolve) => {
        this.#stopResting = () => resolve(undefined);
        setTimeout(resolve, start + this.period() - performance.now());
      });
    }
  }
}
