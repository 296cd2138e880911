// One instance of a WebAssembly module: calls into it, and its calls back.
/** @import { Callback, Struct } from "./heap.js" */
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import { DeemError } from "./errors.js";
import { Heap } from "./heap.js";
import * as raw from "./raw.js";
import { reworded } from "./wording.js";

const NAMES_KEPT = 4096;

/** @typedef {{addFunction(run: Function, signature: string): number, stackSave(): number, stackRestore(top: number): void, FS?: any}} Glue */

export class Engine {
  /** By their addresses. @type {Map<number, World>} */
  worlds = new Map();
  /** Worlds that C made and callbacks were told of. They last until C returns. @type {Set<World>} */
  borrowed = new Set();
  /** @type {Map<number, Function>} */
  #listeners = new Map();
  #lastUser = 0;
  /** @type {Map<object, number>} */
  #pointers = new Map();
  /** @type {Map<string, bigint>} */
  #names = new Map();
  /** The first thing that a callback threw in this call. @type {{error: unknown} | undefined} */
  #thrown;
  #depth = 0;

  /** @param {Glue} glue @param {raw.Api & {memory: WebAssembly.Memory}} api */
  constructor(glue, api) {
    this.glue = glue;
    this.api = api;
    this.heap = new Heap(api, api.memory);
  }

  get hasTools() {
    return "deem_web_lint" in this.api;
  }

  /**
   * Every call into C goes through here. It frees what `work` takes from the heap, and throws what a
   * callback threw.
   * @template T @param {() => T} work
   */
  run(work) {
    const mark = this.heap.mark();
    const stack = this.glue.stackSave();
    const outer = this.#thrown;
    this.#thrown = undefined;
    this.#depth++;
    try {
      const result = work();
      this.#rethrow();
      return result;
    } catch (error) {
      // JavaScript's own stack may have run out in the middle of C.
      this.glue.stackRestore(stack);
      this.#rethrow();
      throw error;
    } finally {
      this.#thrown = outer;
      if (!--this.#depth && this.borrowed.size) for (const world of this.borrowed) world.forget();
      this.heap.rewind(mark);
    }
  }

  #rethrow() {
    if (this.#thrown) throw this.#thrown.error;
  }

  /** Has the present `run` throw, once C has returned. @param {unknown} error */
  throwLater(error) {
    this.#thrown ??= { error };
  }

  /** @param {number} status @param {string} [subject] @param {string} [details] */
  check(status, subject, details) {
    if (!status) return;
    const text = reworded(details || this.heap.text(this.api.deem_status_text(status)));
    const code = /** @type {Public.ErrorCode} */ (raw.deem_status[status]);
    const isNamed = subject === undefined || text.includes(`\`${subject}\``);
    throw new DeemError(code, isNamed ? text : `\`${subject}\`: ${text}`);
  }

  /** What `get` leaves at the address that it is given. @param {(at: number) => number} get @param {string} [subject] */
  word(get, subject) {
    const at = this.heap.take(4);
    this.check(get(at), subject);
    return this.heap.word(at);
  }

  /** The struct that `get` fills. @template T @param {Struct<T>} struct @param {(at: number) => number} get @param {string} [subject] */
  struct(struct, get, subject) {
    const at = this.heap.put(struct);
    this.check(get(at), subject);
    return this.heap.read(struct, at);
  }

  /** @template T @param {Struct<T>} struct @param {number} count @param {(index: number, at: number) => number} get */
  structs(struct, count, get) {
    const at = this.heap.put(struct);
    return Array.from({ length: count }, (_, index) => {
      this.check(get(index, at));
      return this.heap.read(struct, at);
    });
  }

  /**
   * The addresses of the items of a function that fills as many as there is room for.
   * @param {number} size @param {(items: number, capacity: number, count: number) => number} list @param {string} [subject]
   */
  list(size, list, subject) {
    const length = this.word((count) => list(0, 0, count), subject);
    const items = this.heap.take(length * size);
    this.word((count) => list(items, length, count), subject);
    return Array.from({ length }, (_, i) => items + i * size);
  }

  /** The bytes that `save` hands to a deem_write_fn. @param {(write: number, user: number) => void} save */
  collect(save) {
    let saved = new Uint8Array();
    const user = this.listen((/** @type {number} */ at, /** @type {number} */ length) => {
      saved = this.heap.bytes.slice(at, at + length);
      return raw.DEEM_OK;
    });
    try {
      save(this.pointer(raw.deem_write_fn, raw.DEEM_ERROR_MEMORY), user);
    } finally {
      this.unlisten(user);
    }
    return saved;
  }

  /** @param {string} text */
  name(text) {
    let name = this.#names.get(text);
    if (name === undefined) {
      name = BigInt.asUintN(64, this.api.deem_name_of(this.heap.putText(text)));
      if (this.#names.size === NAMES_KEPT) this.#names.clear();
      this.#names.set(text, name);
    }
    return name;
  }

  /** Gives the `user` by which C's callbacks reach a function. @param {Function} listener */
  listen(listener) {
    this.#listeners.set(++this.#lastUser, listener);
    return this.#lastUser;
  }

  /** @param {number} user */
  unlisten(user) {
    this.#listeners.delete(user);
  }

  /** @param {number} user */
  listener(user) {
    return /** @type {Function} */ (this.#listeners.get(user));
  }

  /**
   * A function pointer for C, made once for each `key`. Nothing that `run` throws passes through C,
   * which is given `fallback`. By default it passes all but its `user` to that user's listener.
   * @template {(...args: any[]) => any} F
   * @param {Callback<F>} type @param {ReturnType<F>} fallback @param {F} [run] @param {object} [key]
   */
  pointer(type, fallback, run, key = type) {
    let pointer = this.#pointers.get(key);
    if (pointer) return pointer;
    /** @type {(...args: any[]) => any} */
    const target = run ?? ((user, a, b, c) => this.listener(user)(a, b, c));
    /** @type {(...args: any[]) => any} */
    const guarded = (a, b, c, d) => {
      const mark = this.heap.mark();
      try {
        return target(a, b, c, d);
      } catch (error) {
        this.throwLater(error);
        return fallback;
      } finally {
        this.heap.rewind(mark);
      }
    };
    pointer = this.glue.addFunction(guarded, type.signature);
    this.#pointers.set(key, pointer);
    return pointer;
  }
}
