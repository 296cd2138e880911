// Calls the functions of a worker, and notices when it takes too long.
/** @import { Services } from "./worker.js" */

const PATIENCE_MILLISECONDS = 4000;

export class Remote {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The worker answers in the order that it was asked. @type {((result: any) => void)[]} */
  #waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** Until then it is the download that takes time, and not the project. */
  isReady = false;
  isLate = false;

  /** @param {{changed: () => void, failed: (reason: string) => void}} listener */
  constructor(listener) {
    this.listener = listener;
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      listener.failed(event.message || "A part of the playground could not be fetched.");
    };
  }

  /** @param {{result?: unknown, failure?: string, isReady?: boolean}} message */
  #receive({ result, failure, isReady }) {
    if (failure) return this.listener.failed(failure);
    const isNews = isReady || this.isLate;
    if (!isReady) this.#waiting.shift()?.(result);
    this.isReady = true;
    this.isLate = false;
    this.#watch();
    if (isNews) this.listener.changed();
  }

  #watch() {
    clearTimeout(this.#timer);
    if (!this.isReady || this.#waiting.length === 0) return;
    this.#timer = setTimeout(() => {
      this.isLate = true;
      this.listener.changed();
    }, PATIENCE_MILLISECONDS);
  }

  /**
   * Never settles if the worker is stopped first.
   * @template {keyof Services} Name
   * @param {Name} name @param {Parameters<Services[Name]>} args
   * @returns {Promise<ReturnType<Services[Name]>>}
   */
  call(name, ...args) {
    return new Promise((resolve) => {
      this.#worker.postMessage({ name, args });
      if (this.#waiting.push(resolve) === 1) this.#watch();
    });
  }

  stop() {
    clearTimeout(this.#timer);
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }
}
