// Runs the game's handlers, which may take their time as async functions or generators.
/** @import { Entity } from "./entity.js" */
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import * as raw from "./raw.js";
import { readValues } from "./values.js";

const AT = raw.deem_call.at;

// The doubles that a world keeps and saves for each call. The handler's own follow. The middle two
// find a task, and depend on nothing outside the world, so that equal worlds have equal hashes.
const ELAPSED = 0;
const TASK_BEGAN = 8;
const TASK_NUMBER = 16;
export const STATE_HEAD = 24;

/** @typedef {{name: string, run: Function, stop?: Function, state: number}} Handler */

/**
 * @typedef {object} Task A call that waits for a promise or a generator.
 * @property {string} name
 * @property {number} began
 * @property {number} number From 1, among the agent's tasks of that name and time.
 * @property {HandlerCall} call
 * @property {Generator} [generator]
 * @property {{result: unknown}} [settled]
 */

/** @implements {Public.HandlerCall} */
class HandlerCall {
  dt = 0;
  elapsed = 0;
  isFirst = false;
  /** @type {AbortController | undefined} */
  #controller;

  /** @param {World} world @param {number} at @param {number} numbers */
  constructor(world, at, numbers) {
    this.world = world;
    this.agent = /** @type {Entity} */ (world.roster.at(at + AT.agent));
    this.target = world.roster.at(at + AT.target);
    /** @type {number[]} */
    this.state = new Array(numbers).fill(0);
  }

  get signal() {
    return (this.#controller ??= new AbortController()).signal;
  }

  abort() {
    (this.#controller ??= new AbortController()).abort();
  }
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
    this.task = this.#findTask(this.#get(TASK_BEGAN), this.#get(TASK_NUMBER));
    this.call = this.task?.call ?? new HandlerCall(world, at, handler.state);
    if (this.task) return;
    for (let i = 0; i < handler.state; i++) this.call.state[i] = this.#get(STATE_HEAD + 8 * i);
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
    const tasks = number ? this.world.roster.at(this.at + AT.agent)?.tasks : undefined;
    return tasks?.find(
      (task) => task.name === this.handler.name && task.began === began && task.number === number,
    );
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
    const { call, handler } = this;
    call.isFirst = isFirst;
    call.dt = this.heap.view.getFloat64(this.at + AT.dt, true);
    call.elapsed = this.#get(ELAPSED) + call.dt;
    this.#set(ELAPSED, call.elapsed);
    // A restored call has no task, so its function begins anew.
    const result = this.task
      ? this.#resume(this.task)
      : this.#adopt(handler.run(call, ...this.#args()));
    for (let i = 0; i < handler.state; i++) this.#set(STATE_HEAD + 8 * i, call.state[i]);
    return progressOf(result);
  }

  /** @param {any} result */
  #adopt(result) {
    const kind = result?.[Symbol.toStringTag];
    if (kind === "AsyncGenerator") {
      throw new TypeError(`\`${this.handler.name}\` may be async or a generator, but not both`);
    }
    if (kind === "Generator") return this.#resume(this.#addTask(result));
    if (typeof result?.then !== "function") return result;
    const task = this.#addTask();
    const { world } = this;
    Promise.resolve(result).then(
      (value) => (task.settled = { result: value }),
      (error) => {
        task.settled = { result: false };
        const { signal } = task.call;
        if (!signal.aborted || error?.name !== signal.reason.name) world.rejections.push(error);
      },
    );
    return "running";
  }

  /** @param {Generator} [generator] */
  #addTask(generator) {
    // One that was restored keeps its marks, as if it had never been away.
    const began = this.#get(TASK_NUMBER) ? this.#get(TASK_BEGAN) : this.world.time;
    let number = this.#get(TASK_NUMBER) || 1;
    while (this.#findTask(began, number)) number++;
    this.#set(TASK_BEGAN, began);
    this.#set(TASK_NUMBER, number);
    /** @type {Task} */
    const task = { name: this.handler.name, began, number, call: this.call, generator };
    (this.call.agent.tasks ??= []).push(task);
    return task;
  }

  /** @param {Task} task */
  #dropTask(task) {
    const { agent } = this.call;
    agent.tasks = agent.tasks?.filter((other) => other !== task);
    this.#set(TASK_NUMBER, 0);
  }

  /** @param {Task} task */
  #resume(task) {
    const step = task.generator?.next(this.call.dt);
    if (step?.done) task.settled = { result: step.value };
    if (!task.settled) return "running";
    this.#dropTask(task);
    return task.settled.result;
  }

  /** @param {number} reason */
  stop(reason) {
    const { task, call } = this;
    call.isFirst = false;
    call.elapsed = this.#get(ELAPSED);
    try {
      if (!task) return;
      this.#dropTask(task);
      if (!task.settled) call.abort();
      task.generator?.return(undefined);
    } finally {
      this.handler.stop?.(call, raw.deem_reason[reason], ...this.#args());
    }
  }
}
