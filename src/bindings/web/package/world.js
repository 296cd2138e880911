/** @import { Engine } from "./engine.js" */
/** @import { Model } from "./model.js" */
/** @import { Registry } from "./registry.js" */
/** @import * as Public from "./types.js" */
import {
  checkFunction,
  checkOptions,
  DeemError,
  describe,
  entriesOf,
  idOf,
  number,
  whole,
  wholeOf64Bits,
} from "./errors.js";
import { EVENT_KINDS, readEvents } from "./events.js";
import { bytesOf } from "./files.js";
import { putNavigation } from "./navigation.js";
import * as raw from "./raw.js";
import { Roster } from "./roster.js";
import { getVariable, listKeys, readColumn, setVariable, writeColumn } from "./variables.js";

/** For `using`, also where a compiler has to stand in for it. @type {typeof Symbol.dispose} */
export const DISPOSE = Symbol.dispose ?? Symbol.for("Symbol.dispose");

const MOST_ENTITIES = 2 ** 24 - 1;

const OPTIONS = [
  "seed",
  "scenario",
  "profile",
  "navigation",
  "capacity",
  "planningBudget",
  "decisionBudget",
  "thinkingBudget",
  "plannerMemory",
];

/** @implements {Public.World} */
export class World {
  address = 0;
  isFreed = false;
  /** The deem_call of the method that is running, or 0. */
  call = 0;
  /** The first thing that an async handler threw since the last tick. @type {{error: unknown} | undefined} */
  rejection = undefined;
  /** @type {Model | undefined} */
  #model;
  /** The first model's, whose log the world keeps through reloads. @type {Registry | undefined} */
  #origin;
  #navigationUser = 0;
  #callbackDepth = 0;
  /** @type {Public.WorldEvent[] | undefined} */
  #events;
  /** @type {{kind: string, listener: (event: any) => void}[]} */
  #listeners = [];

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.roster = new Roster(this);
  }

  /** @param {Model} model @param {Public.WorldOptions} options */
  static create(model, options) {
    checkOptions("createWorld", options, OPTIONS);
    const world = new World(model.engine);
    try {
      world.engine.run(() => world.#open(model, options));
      if (options.scenario !== undefined) world.startScenario(options.scenario);
      return world;
    } catch (error) {
      world.free();
      throw error;
    }
  }

  /** @param {Model} model @param {Public.WorldOptions} options */
  #open(model, options) {
    const { engine } = this;
    const navigation =
      options.navigation === undefined ? undefined : putNavigation(this, options.navigation);
    this.#navigationUser = navigation?.user ?? 0;
    const desc = engine.heap.put(raw.deem_world_desc, {
      seed: wholeOf64Bits("`seed`", options.seed),
      profile: this.nameOf(options.profile ?? null),
      navigation: navigation?.at,
      capacity: whole("`capacity`", options.capacity, MOST_ENTITIES),
      planning_budget: whole("`planningBudget`", options.planningBudget),
      decision_budget: whole("`decisionBudget`", options.decisionBudget),
      thinking_budget: wholeOf64Bits("`thinkingBudget`", options.thinkingBudget),
      planner_memory: wholeOf64Bits("`plannerMemory`", options.plannerMemory),
    });
    const at = engine.heap.take(4);
    const status = engine.api.deem_world_create(model.address, desc, at);
    engine.check(status, status === raw.DEEM_ERROR_UNKNOWN_NAME ? options.profile : undefined);
    this.address = engine.heap.word(at);
    engine.worlds.get(this.address)?.forget();
    engine.worlds.set(this.address, this);
    this.#origin = model.registry;
    this.#origin.retain();
    this.hold(model);
  }

  /** The world that a callback is told of, which for a designer's test is C's own. @param {Engine} engine @param {number} address */
  static at(engine, address) {
    let world = engine.worlds.get(address);
    if (world) return world;
    world = new World(engine);
    world.address = address;
    engine.worlds.set(address, world);
    engine.borrowed.add(world);
    return world;
  }

  /** @param {Model | undefined} model */
  hold(model) {
    model?.registry.retain();
    this.#model?.registry.release();
    this.#model = model;
  }

  /** Lets go of all but C's world. */
  forget() {
    this.isFreed = true;
    this.engine.worlds.delete(this.address);
    this.engine.borrowed.delete(this);
    this.engine.unlisten(this.#navigationUser);
    this.hold(undefined);
    this.#origin?.release();
    this.#listeners = [];
  }

  get #isBusy() {
    return this.#callbackDepth > 0 || this.engine.api.deem_web_is_busy(this.address) !== 0;
  }

  free() {
    if (this.isFreed) return;
    if (this.#isBusy || this.engine.borrowed.has(this))
      this.engine.check(raw.DEEM_ERROR_BUSY, "free");
    this.use((api, world) => {
      this.#passOnRejection();
      api.deem_world_destroy(world);
      this.forget();
    });
  }

  #passOnRejection() {
    if (this.rejection) this.engine.throwLater(this.rejection.error);
    this.rejection = undefined;
  }

  [DISPOSE]() {
    this.free();
  }

  /** @template T @param {(api: raw.Api, world: number) => T} work */
  use(work) {
    if (this.isFreed) throw new DeemError("freed", "the world has been freed");
    return this.engine.run(() => work(this.engine.api, this.address));
  }

  /** Runs the game's code for C. @template T @param {number} call A method's, or 0. @param {() => T} work */
  calledBack(call, work) {
    const outer = this.call;
    this.call = call;
    this.#callbackDepth++;
    try {
      return work();
    } finally {
      this.call = outer;
      this.#callbackDepth--;
    }
  }

  /** For a function that changes the world. @param {number} status @param {string} [subject] */
  check(status, subject) {
    if (!status) return;
    const { api, heap } = this.engine;
    const details =
      status === raw.DEEM_ERROR_BUSY ? "" : heap.text(api.deem_world_error(this.address));
    this.engine.check(status, subject, details);
  }

  /** @param {string | null} text */
  nameOf(text) {
    return text === null ? 0n : this.engine.name(text);
  }

  /** @param {unknown} entity */
  handleOf(entity) {
    return entity === null ? 0n : this.roster.own(entity).handle;
  }

  get model() {
    return this.use(() => {
      if (this.#model) return this.#model;
      throw new DeemError("refused", "a test's world does not tell its model");
    });
  }

  get time() {
    return this.use((api, world) => api.deem_world_time(world));
  }

  get events() {
    return this.use(() => (this.#isBusy ? [] : (this.#events ??= readEvents(this))));
  }

  get stats() {
    return this.use((api, world) => {
      const stats = this.engine.struct(raw.deem_stats, (at) => api.deem_world_get_stats(world, at));
      const counts = Object.entries(stats).filter(([name]) => name !== "size");
      return /** @type {any} */ (
        Object.fromEntries(counts.map(([name, count]) => [name, Number(count)]))
      );
    });
  }

  hash() {
    const hash = this.use((api, world) => api.deem_world_hash(world));
    return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
  }

  /** @param {number} dt */
  tick(dt) {
    this.use((api, world) => {
      if (!Number.isFinite(number("`dt`", dt)) || dt < 0)
        throw new RangeError(`\`dt\` cannot be ${dt}`);
      if (this.#isBusy) this.engine.check(raw.DEEM_ERROR_BUSY, "tick");
      this.roster.beginTick();
      this.#events = undefined;
      this.#passOnRejection();
      const status = api.deem_world_tick(world, dt);
      try {
        this.check(status);
      } finally {
        if (this.#listeners.length) this.#dispatch();
      }
    });
  }

  /** A listener that throws keeps no other from hearing. */
  #dispatch() {
    for (const event of this.events) {
      for (const { kind, listener } of this.#listeners) {
        try {
          if (kind === event.kind) listener(event);
        } catch (error) {
          this.engine.throwLater(error);
        }
      }
    }
  }

  /** @template {Public.EventKind} Kind @param {Kind} kind @param {(event: Public.WorldEvent<Kind>) => void} listener */
  on(kind, listener) {
    if (!EVENT_KINDS.includes(kind)) {
      throw new TypeError(`an event is one of ${EVENT_KINDS.join(", ")}, not ${describe(kind)}`);
    }
    checkFunction("a listener", listener);
    const entry = { kind, listener };
    this.use(() => (this.#listeners = [...this.#listeners, entry]));
    return () => void (this.#listeners = this.#listeners.filter((other) => other !== entry));
  }

  /** @param {Public.SpawnOptions} options */
  spawn(options = {}) {
    checkOptions("spawn", options, [
      "agent",
      "name",
      "id",
      "tags",
      "position",
      "state",
      "data",
      "passive",
    ]);
    const { heap } = this.engine;
    const state = entriesOf("`state`", options.state);
    const entity = this.use((api, world) => {
      const desc = heap.put(raw.deem_spawn_desc, {
        flags: options.passive ? raw.DEEM_SPAWN_PASSIVE : 0,
        agent: options.agent,
        name: options.name,
        id: idOf(options.id ?? null),
        tags: options.tags && heap.putTexts(options.tags),
        tag_count: options.tags?.length,
        position: /** @type {Public.Vec3} */ (options.position),
      });
      const at = heap.take(8);
      this.check(api.deem_world_spawn(world, desc, at));
      return this.roster.own(this.roster.at(at));
    });
    entity.data = options.data;
    try {
      for (const [name, value] of state) entity.set(name, value);
    } catch (error) {
      entity.despawn();
      throw error;
    }
    return entity;
  }

  /** @param {string} name */
  find(name) {
    return this.use((api, world) =>
      this.roster.of(api.deem_world_find(world, this.engine.name(name))),
    );
  }

  /** @param {string} [tag] */
  entities(tag) {
    return this.use((api, world) => {
      const name = this.nameOf(tag ?? null);
      const length = tag === "" ? 0 : api.deem_world_list(world, name, 0, 0);
      const at = this.engine.heap.take(8 * length);
      api.deem_world_list(world, name, at, length);
      return Array.from({ length }, (_, i) => this.roster.own(this.roster.at(at + 8 * i)));
    });
  }

  /** @param {string} variable @param {Public.Key} [key] */
  get(variable, key) {
    return this.use(() => getVariable(this, 0n, variable, key));
  }

  /** @param {string} variable @param {unknown[]} given */
  set(variable, ...given) {
    this.use(() => setVariable(this, 0n, variable, given));
  }

  /** @param {string} variable */
  keys(variable) {
    return this.use(() => listKeys(this, 0n, variable));
  }

  /** @param {string} variable @param {readonly Public.Entity[]} entities @param {Public.Numbers} [into] */
  read(variable, entities, into) {
    return this.use(() => readColumn(this, variable, entities, into));
  }

  /** @param {string} variable @param {readonly Public.Entity[]} entities @param {ArrayLike<number>} values */
  write(variable, entities, values) {
    this.use(() => writeColumn(this, variable, entities, values));
  }

  /** @param {string} scenario */
  startScenario(scenario) {
    this.use((api, world) =>
      this.check(api.deem_world_start_scenario(world, this.engine.name(scenario)), scenario),
    );
  }

  /** @param {string | null} level */
  setLevel(level) {
    this.use((api, world) =>
      this.check(api.deem_world_set_level(world, this.nameOf(level)), level ?? undefined),
    );
  }

  /** @param {string | null} profile */
  setProfile(profile) {
    this.use((api, world) =>
      this.check(api.deem_world_set_profile(world, 0n, this.nameOf(profile)), profile ?? undefined),
    );
  }

  /** @param {string} map @param {Public.Point} position */
  sampleMap(map, position) {
    const { engine } = this;
    return this.use((api, world) => {
      const at = engine.heap.take(16);
      engine.heap.setVector(at, position);
      engine.check(api.deem_world_sample_map(world, engine.name(map), at, at + 12), map);
      return engine.heap.view.getFloat32(at + 12, true);
    });
  }

  /** @param {Public.Model} given */
  reload(given) {
    const model = /** @type {Model} */ (given);
    if (model?.engine !== this.engine) {
      throw new TypeError(
        `expected a model from the same entry of the package as the world's, not ${describe(given)}`,
      );
    }
    return this.use((api, world) => {
      const address = model.address;
      // The old model's handlers are stopped meanwhile, and one of them may free the new.
      model.registry.retain();
      const status = api.deem_world_reload(world, address);
      if (api.deem_world_model(world) === address) this.hold(model);
      model.registry.release();
      this.check(status);
      return this.#changes();
    });
  }

  save() {
    return this.use((api, world) =>
      this.engine.collect((write, user) => this.check(api.deem_world_save(world, write, user))),
    );
  }

  /** @param {Public.Bytes} snapshot */
  restore(snapshot) {
    const bytes = bytesOf(snapshot);
    return this.use((api, world) => {
      const status = api.deem_world_restore(world, this.engine.heap.putBytes(bytes), bytes.length);
      if (!status || status === raw.DEEM_ERROR_MEMORY) {
        this.#events = undefined;
        this.roster.restored();
      }
      this.check(status);
      return this.#changes();
    });
  }

  /** @param {Public.Bytes} snapshot */
  restoreAgent(snapshot) {
    const bytes = bytesOf(snapshot);
    const { heap } = this.engine;
    return this.use((api, world) => {
      const at = heap.take(8);
      this.check(api.deem_world_restore_agent(world, heap.putBytes(bytes), bytes.length, at));
      return this.roster.own(this.roster.at(at));
    });
  }

  /** @returns {Public.Change[]} */
  #changes() {
    const { engine, address } = this;
    const count = engine.api.deem_world_change_count(address);
    return engine
      .structs(raw.deem_change, count, (i, at) => engine.api.deem_world_get_change(address, i, at))
      .map((change) => ({
        kind: raw.deem_change_kind[change.kind],
        severity: raw.deem_severity[change.severity],
        section: change.section,
        name: change.name,
        count: change.count,
        message: change.message,
      }));
  }
}
