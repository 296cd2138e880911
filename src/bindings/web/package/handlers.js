// Runs the game's handlers, which may take their time as async functions or generators.
/** @import { Entity } from "./entity.js" */
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import { DeemError } from "./errors.js";
import * as raw from "./raw.js";
import { readValues } from "./values.js";

const AT = raw.deem_call.at;

// The doubles that a world keeps and saves for each call. The handler's own follow. The middle two
// find a task, and depend on nothing outside the world, so that equal worlds have equal hashes.
const ELAPSED = 0;
const TASK_BEGAN = 8;
const TASK_NUMBER = 16;
export const STATE_HEAD = 24;

/** @type {number[]} */
const NO_STATE = Object.seal([]);

/** @typedef {{name: string, run: Function, stop?: Function, state: number}} Handler */

/**
 * @typedef {object} Task What JavaScript keeps of a call, from its first turn to its stop.
 * @property {string} name
 * @property {number} began
 * @property {number} number From 1, among the agent's tasks of that name and time.
 * @property {HandlerCall} call
 * @property {Wait} [wait]
 * @property {boolean} isOver It has given its result, and so was not given up.
 */

/** @typedef {{generator?: Generator, settled?: {result: unknown}}} Wait For a promise, or a generator. */

/** @implements {Public.HandlerCall} */
class HandlerCall {
  dt = 0;
  elapsed = 0;
  isFirst = false;
  /** Most handlers never ask for a signal, which is slow to make. @type {AbortController | undefined} */
  #controller;
  #isAborted = false;

  /** @param {Entity} agent @param {Entity | null} target @param {number[]} state */
  constructor(agent, target, state) {
    this.world = agent.world;
    this.agent = agent;
    this.target = target;
    // A number past the end would not be saved, so writing one throws.
    this.state = state.length ? Object.seal(state) : NO_STATE;
  }

  get signal() {
    this.#controller ??= new AbortController();
    if (this.#isAborted) this.#controller.abort();
    return this.#controller.signal;
  }

  abort() {
    this.#isAborted = true;
    this.#controller?.abort();
  }
}

/** A function that outlives its step ends at its signal, or at an entity or a world that is gone. @param {HandlerCall} call @param {any} error */
function isQuietEnd({ signal }, error) {
  const isGone = error instanceof DeemError && ["stale", "freed"].includes(error.code);
  return signal.aborted && (isGone || error?.name === signal.reason.name);
}

/** @param {HandlerCall} call @param {PromiseLike<unknown>} promise */
function waitFor(call, promise) {
  /** @type {Wait} */
  const wait = {};
  Promise.resolve(promise).then(
    (result) => (wait.settled = { result }),
    (error) => {
      wait.settled = { result: false };
      if (isQuietEnd(call, error)) return;
      // No tick is left to throw it, so it is an unhandled rejection.
      if (call.world.isFreed) throw error;
      call.world.rejection ??= { error };
    },
  );
  return wait;
}

/** @param {unknown} result */
export function progressOf(result) {
  if (result === "running") return raw.DEEM_RUNNING;
  return result === false || result === "failed" ? raw.DEEM_FAILED : raw.DEEM_SUCCEEDED;
}

/** One callback from C. The block of state stays where it is until that returns. */
export class Turn {
  /** @param {Handler} handler @param {World} world @param {number} at */
  constructor(handler, world, at) {
    this.handler = handler;
    this.world = world;
    this.at = at;
    this.heap = world.engine.heap;
    this.state = this.heap.word(at + AT.state);
    this.agent = /** @type {Entity} */ (world.roster.at(at + AT.agent));
    this.task = this.#findTask(this.#get(TASK_BEGAN), this.#get(TASK_NUMBER)) ?? this.#addTask();
    this.task.call.dt = this.heap.view.getFloat64(at + AT.dt, true);
  }

  /** @param {number} offset */
  #get(offset) {
    return this.heap.view.getFloat64(this.state + offset, true);
  }

  /** @param {number} offset @param {number} value */
  #set(offset, value) {
    this.heap.view.setFloat64(this.state + offset, value, true);
  }

  /** @param {number} began @param {number} number */
  #findTask(began, number) {
    for (const task of (this.agent.tasks ??= [])) {
      if (task.number === number && task.began === began && task.name === this.handler.name)
        return task;
    }
    return undefined;
  }

  #addTask() {
    const { agent, handler, world } = this;
    // One that was restored keeps its marks, as if it had never been away.
    const began = this.#get(TASK_NUMBER)
      ? this.#get(TASK_BEGAN)
      : world.engine.api.deem_world_time(world.address);
    let number = this.#get(TASK_NUMBER) || 1;
    while (this.#findTask(began, number)) number++;
    this.#set(TASK_BEGAN, began);
    this.#set(TASK_NUMBER, number);
    const state = [];
    for (let i = 0; i < handler.state; i++) state.push(this.#get(STATE_HEAD + 8 * i));
    const call = new HandlerCall(agent, world.roster.at(this.at + AT.target), state);
    /** @type {Task} */
    const task = { name: handler.name, began, number, call, wait: undefined, isOver: false };
    agent.tasks?.push(task);
    return task;
  }

  #args() {
    return readValues(
      this.world,
      this.heap.word(this.at + AT.args),
      this.heap.word(this.at + AT.arg_count),
    );
  }

  /** @param {boolean} isFirst */
  advance(isFirst) {
    const { task, handler } = this;
    const { call } = task;
    call.isFirst = isFirst;
    call.elapsed = this.#get(ELAPSED) + call.dt;
    this.#set(ELAPSED, call.elapsed);
    // A restored call waits for nothing, so its function begins anew.
    const progress = progressOf(
      task.wait ? this.#resume(task.wait) : this.#adopt(handler.run(call, ...this.#args())),
    );
    for (let i = 0; i < handler.state; i++) this.#set(STATE_HEAD + 8 * i, call.state[i]);
    task.isOver = progress !== raw.DEEM_RUNNING;
    return progress;
  }

  /** @param {any} result */
  #adopt(result) {
    const { task } = this;
    const kind = result?.[Symbol.toStringTag];
    if (kind === "AsyncGenerator") {
      throw new TypeError(`\`${task.name}\` may be async or a generator, but not both`);
    }
    if (kind === "Generator") return this.#resume((task.wait = { generator: result }));
    if (typeof result?.then !== "function") return result;
    task.wait = waitFor(task.call, result);
    return "running";
  }

  /** @param {Wait} wait */
  #resume(wait) {
    const step = wait.generator?.next(this.task.call.dt);
    if (step?.done) wait.settled = { result: step.value };
    if (!wait.settled) return "running";
    this.task.wait = undefined;
    return wait.settled.result;
  }

  /** @param {number} reason */
  stop(reason) {
    const { agent, task } = this;
    const { call } = task;
    agent.tasks = agent.tasks?.filter((other) => other !== task);
    call.isFirst = false;
    call.elapsed = this.#get(ELAPSED);
    try {
      if (!task.isOver) call.abort();
      task.wait?.generator?.return(undefined);
    } finally {
      this.handler.stop?.(call, raw.deem_reason[reason], ...this.#args());
    }
  }
}
