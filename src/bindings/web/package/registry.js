// Hands the game's functions to C, and keeps them for as long as a model or a world may call them.
/** @import { Engine } from "./engine.js" */
/** @import * as Public from "./types.js" */
import { Entity } from "./entity.js";
import {
  checkFunction,
  checkOptions,
  constantOf,
  describe,
  entriesOf,
  number,
  whole,
} from "./errors.js";
import { STATE_HEAD, Turn } from "./handlers.js";
import * as raw from "./raw.js";
import { readValues } from "./values.js";
import { reworded } from "./wording.js";
import { World } from "./world.js";

const AT = raw.deem_call.at;
const VALUE = raw.deem_value.at;
const MOST_STATE = 8000;
const HANDLER_START = {};
/** An enum's value is passed as a string. */
const TYPES = Object.fromEntries(
  Object.entries(raw.deem_type).filter(([, word]) => word !== "enum"),
);

/** @typedef {{returns: number, params: number[]}} Signature */
/** @typedef {{methods: Map<string, Signature>, handlers: Map<string, Signature>}} Declarations */

/** @template T @param {string} what @param {unknown} given @param {string[]} keys @returns {T} */
function entryOf(what, given, keys) {
  const entry = typeof given === "function" ? { run: given } : /** @type {any} */ (given);
  // An instance of the game's own class may have any other fields.
  if (!entry?.run || Object.hasOwn(entry, "run")) checkOptions(what, entry, ["run", ...keys]);
  checkFunction(`\`run\` of ${what}`, entry.run);
  return entry;
}

/** @param {string} what @param {readonly string[]} [words] */
function typesOf(what, words) {
  if (words !== undefined && !Array.isArray(words)) {
    throw new TypeError(`\`params\` of ${what} must be an array, not ${describe(words)}`);
  }
  return words?.map((word) => constantOf(`a parameter of ${what}`, TYPES, word));
}

/** @param {World} world @param {number} at @returns {Public.Call} */
function callAt(world, at) {
  const agent = /** @type {Entity} */ (world.roster.at(at + AT.agent));
  return { world, agent, target: world.roster.at(at + AT.target) };
}

/** @param {World} world @param {bigint} goal */
function goalText({ engine, address }, goal) {
  const { api } = engine;
  const [model, kind] = [api.deem_world_model(address), raw.DEEM_DEFINITION_GOAL];
  const index = engine.heap.take(4);
  // The planner also has goals of its own, as for an action's `requires`.
  if (api.deem_model_find_definition(model, kind, goal, index)) return "";
  return engine.struct(raw.deem_definition, (at) =>
    api.deem_model_get_definition(model, kind, engine.heap.word(index), at),
  ).text;
}

/** Counts what a model and its worlds hold, and refuses what would pass the limit. @param {Engine} engine @param {number} limit */
function budget(engine, limit) {
  let held = 0;
  /** @param {number} block @param {number} oldSize @param {number} newSize */
  const allocate = (block, oldSize, newSize) => {
    const growth = (newSize >>> 0) - (oldSize >>> 0);
    if (!newSize) engine.api.free(block);
    const result = newSize && held + growth <= limit ? engine.api.realloc(block, newSize) : 0;
    if (result || !newSize) held += growth;
    // The registry is the first to be made, so nothing is held only once all is gone.
    if (!held) engine.unlisten(user);
    return result;
  };
  const user = engine.listen(allocate);
  return { allocate: engine.pointer(raw.deem_allocate_fn, 0), allocate_user: user };
}

export class Registry {
  /** Methods that were left out, as nothing tells their types. @type {string[]} */
  untyped = [];
  /** @type {number[]} */
  #users = [];
  #holders = 1;
  /** The last string that a method gave. C copies it after the method has returned. */
  #result = 0;

  /** The caller releases it. @param {Engine} engine @param {Public.LoadOptions} game */
  constructor(engine, game) {
    this.engine = engine;
    const { api, heap } = engine;
    const log = game.log ?? ((/** @type {string} */ message) => console.warn(`deem: ${message}`));
    checkFunction("`log`", log);
    const limit = game.memoryLimit;
    const desc = heap.put(raw.deem_registry_desc, {
      ...(limit !== undefined && budget(engine, whole("`memoryLimit`", limit))),
      log: engine.pointer(raw.deem_log_fn, undefined),
      levels: engine.hasTools ? api.deem_navigation_levels() : 0,
      log_user: this.#listen((/** @type {number} */ severity, /** @type {number} */ message) =>
        log(reworded(heap.text(message)), raw.deem_severity[severity]),
      ),
    });
    const at = heap.take(4);
    const status = api.deem_registry_create(desc, at);
    this.address = heap.word(at);
    if (status) this.release();
    engine.check(status);
  }

  retain() {
    this.#holders++;
  }

  release() {
    if (--this.#holders) return;
    this.engine.api.deem_registry_destroy(this.address);
    this.engine.api.free(this.#result);
    for (const user of this.#users) this.engine.unlisten(user);
  }

  /** @param {Function} listener */
  #listen(listener) {
    const user = this.engine.listen(listener);
    this.#users.push(user);
    return user;
  }

  /** @param {Public.LoadOptions} game @param {() => Declarations} declared Takes a load, so it is asked only if need be. */
  add(game, declared) {
    for (const [name, given] of entriesOf("`methods`", game.methods))
      this.#addMethod(name, given, declared);
    for (const [name, given] of entriesOf("`handlers`", game.handlers))
      this.#addHandler(name, given, declared);
    for (const [name, given] of entriesOf("`heuristics`", game.heuristics))
      this.#addHeuristic(name, given);
  }

  /** A pointer that passes a deem_call, and its world, to the listener of its `user`. @param {any} type @param {any} fallback @param {object} [key] */
  #pointer(type, fallback, key = type) {
    const { engine } = this;
    const { heap } = engine;
    /** @param {number} at @param {unknown} more */
    const run = (at, more) =>
      engine.listener(heap.word(at + AT.user))(
        World.at(engine, heap.word(at + AT.world)),
        at,
        more,
        key,
      );
    return engine.pointer(type, fallback, run, key);
  }

  /** @param {string} name @param {Public.Method} given @param {() => Declarations} declared */
  #addMethod(name, given, declared) {
    const { api, heap } = this.engine;
    const what = `the method \`${name}\``;
    /** @type {Public.TypedMethod} */
    const method = entryOf(what, given, ["returns", "params", "reads", "ignoresTarget"]);
    const signature = () => declared().methods.get(name);
    const returns = method.returns
      ? constantOf(`\`returns\` of ${what}`, TYPES, method.returns)
      : signature()?.returns;
    if (!returns) return void this.untyped.push(name);
    const params = typesOf(what, method.params) ?? signature()?.params ?? [];
    /** @param {World} world @param {number} at @param {number} result */
    const listener = (world, at, result) => {
      const args = readValues(world, heap.word(at + AT.args), params.length);
      const value = world.calledBack(at, () => method.run(callAt(world, at), ...args));
      if (!this.#give(world, result, returns, value ?? null)) {
        throw new TypeError(
          `${what} must give a value of type ${raw.deem_type[returns]}, not ${describe(value)}`,
        );
      }
    };
    const desc = heap.put(raw.deem_method_desc, {
      flags: method.ignoresTarget ? raw.DEEM_METHOD_IGNORES_TARGET : 0,
      name,
      returns,
      params: heap.putWords(params),
      param_count: params.length,
      reads: heap.putTexts(method.reads ?? []),
      read_count: method.reads?.length,
      call: this.#pointer(raw.deem_method_fn, undefined),
      user: this.#listen(listener),
    });
    this.engine.check(api.deem_registry_add_method(this.address, desc), name);
  }

  /** False if the value is not of the type. @param {World} world @param {number} at @param {number} type @param {any} value */
  #give(world, at, type, value) {
    const { heap } = this.engine;
    if (value instanceof Promise) return false;
    if (type === raw.DEEM_BOOL) heap.view.setInt32(at + VALUE.integer, value ? 1 : 0, true);
    else if (type === raw.DEEM_FLOAT && typeof value === "number")
      heap.view.setFloat32(at + VALUE.number, value, true);
    else if (type === raw.DEEM_INT && (value | 0) === value)
      heap.view.setInt32(at + VALUE.integer, value, true);
    else if (type === raw.DEEM_STRING && typeof value === "string") this.#giveText(at, value);
    else if (type === raw.DEEM_VEC3 && typeof value === "object" && value)
      heap.put(raw.deem_value, { vector: value }, at);
    else if (type === raw.DEEM_ENTITY && (value === null || value instanceof Entity))
      heap.put(raw.deem_value, { entity: world.handleOf(value) }, at);
    else return false;
    return true;
  }

  /** @param {number} at @param {string} text */
  #giveText(at, text) {
    const { api, heap } = this.engine;
    const start = heap.putText(text);
    const end = heap.bytes.indexOf(0, start) + 1;
    const kept = api.realloc(this.#result, end - start);
    if (!kept) this.engine.check(raw.DEEM_ERROR_MEMORY);
    heap.bytes.copyWithin((this.#result = kept), start, end);
    heap.view.setUint32(at + VALUE.text, kept, true);
  }

  /** @param {string} name @param {Public.Handler} given @param {() => Declarations} declared */
  #addHandler(name, given, declared) {
    const { api, heap } = this.engine;
    const what = `the handler \`${name}\``;
    /** @type {Public.TypedHandler} */
    const entry = entryOf(what, given, ["stop", "params", "state"]);
    if (entry.stop !== undefined) checkFunction(`\`stop\` of ${what}`, entry.stop);
    const params = typesOf(what, entry.params) ?? declared().handlers.get(name)?.params ?? [];
    const state = whole(`\`state\` of ${what}`, entry.state, MOST_STATE);
    const handler = { name, run: entry.run.bind(entry), stop: entry.stop?.bind(entry), state };
    /** @param {World} world @param {number} at @param {number} reason @param {object} key */
    const listener = (world, at, reason, key) =>
      world.calledBack(0, () => {
        const turn = new Turn(handler, world, at);
        return key === raw.deem_handler_stop_fn
          ? turn.stop(reason)
          : turn.advance(key === HANDLER_START);
      });
    const desc = heap.put(raw.deem_handler_desc, {
      name,
      state_size: STATE_HEAD + 8 * state,
      params: heap.putWords(params),
      param_count: params.length,
      start: this.#pointer(raw.deem_handler_fn, raw.DEEM_FAILED, HANDLER_START),
      update: this.#pointer(raw.deem_handler_fn, raw.DEEM_FAILED),
      stop: this.#pointer(raw.deem_handler_stop_fn, undefined),
      user: this.#listen(listener),
    });
    this.engine.check(api.deem_registry_add_handler(this.address, desc), name);
  }

  /** @param {string} name @param {Public.Heuristic} estimate */
  #addHeuristic(name, estimate) {
    const what = `the heuristic \`${name}\``;
    checkFunction(what, estimate);
    /** @param {World} world @param {number} at @param {bigint} goal */
    const listener = (world, at, goal) =>
      world.calledBack(at, () =>
        number(`the result of ${what}`, estimate(callAt(world, at), goalText(world, goal))),
      );
    const desc = this.engine.heap.put(raw.deem_heuristic_desc, {
      name,
      estimate: this.#pointer(raw.deem_heuristic_fn, 0),
      user: this.#listen(listener),
    });
    this.engine.check(this.engine.api.deem_registry_add_heuristic(this.address, desc), name);
  }
}
