/** @import { Task } from "./handlers.js" */
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import { idOf, number } from "./errors.js";
import { activityOf, decide, inspect, plan } from "./mind.js";
import * as raw from "./raw.js";
import { putArguments, readConstant } from "./values.js";
import { getVariable, listKeys, setVariable } from "./variables.js";

/** @implements {Public.Entity} */
export class Entity {
  /** @type {any} */
  data = undefined;
  /** By a restore to a time at which it was not there. */
  isUndone = false;
  /** Its running calls of handlers. @type {Task[] | undefined} */
  tasks = undefined;

  /** @param {World} world @param {bigint} handle @param {number} low @param {number} high */
  constructor(world, handle, low, high) {
    this.world = world;
    this.handle = handle;
    this.low = low;
    this.high = high;
  }

  /** @template T @param {(api: raw.Api, world: number, entity: bigint) => T} work */
  #use(work) {
    const { world } = this;
    return world.use((api, address) => work(api, address, world.roster.own(this).handle));
  }

  /** @param {(api: raw.Api, world: number, entity: bigint) => number} change @param {string} [subject] */
  #change(change, subject) {
    this.#use((api, world, entity) => this.world.check(change(api, world, entity), subject));
  }

  #info() {
    return this.#use((api, world, entity) =>
      this.world.engine.struct(raw.deem_entity_info, (at) =>
        api.deem_world_get_entity_info(world, entity, at),
      ),
    );
  }

  get exists() {
    if (this.isUndone || this.world.isFreed) return false;
    return this.#use((api, world, entity) => api.deem_world_has(world, entity) !== 0);
  }

  get name() {
    return this.#info().name_text || null;
  }

  get id() {
    const { engine } = this.world;
    const id = this.#use((api, world, entity) => {
      const at = engine.heap.take(8);
      engine.check(api.deem_world_get_id(world, entity, at));
      return engine.heap.view.getBigUint64(at, true);
    });
    if (id > Number.MAX_SAFE_INTEGER) throw new RangeError(`the id ${id} does not fit a number`);
    return Number(id) || null;
  }

  /** @param {number | null} id */
  set id(id) {
    this.#change((api, world, entity) => api.deem_world_set_id(world, entity, idOf(id)));
  }

  get type() {
    return this.#info().type_text || null;
  }

  get tags() {
    const { engine } = this.world;
    return this.#use((api, world, entity) => {
      const at = engine.heap.take(raw.deem_value.size);
      return Array.from({ length: this.#info().tag_count }, (_, i) => {
        engine.check(api.deem_world_get_tag(world, entity, i, at));
        return String(readConstant(engine.heap, at));
      });
    });
  }

  /** @returns {Public.Vec3} */
  get position() {
    return this.get("position");
  }

  /** @param {Public.Point} point */
  set position(point) {
    this.set("position", point);
  }

  get activity() {
    return this.#use((_api, _world, agent) => activityOf(this.world, agent));
  }

  /** @param {string} variable @param {Public.Key} [key] */
  get(variable, key) {
    return this.#use((_api, _world, entity) => getVariable(this.world, entity, variable, key));
  }

  /** @param {string} variable @param {unknown[]} given */
  set(variable, ...given) {
    this.#use((_api, _world, entity) => setVariable(this.world, entity, variable, given));
  }

  /** @param {string} variable */
  keys(variable) {
    return this.#use((_api, _world, entity) => listKeys(this.world, entity, variable));
  }

  /** @param {string} tag */
  setTag(tag, isPresent = true) {
    const { heap } = this.world.engine;
    this.#change(
      (api, world, entity) =>
        api.deem_world_set_tag(world, entity, heap.putText(tag), isPresent ? 1 : 0),
      tag,
    );
  }

  /** @param {string | null} profile */
  setProfile(profile) {
    this.#change(
      (api, world, entity) => api.deem_world_set_profile(world, entity, this.world.nameOf(profile)),
      profile ?? undefined,
    );
  }

  /** @param {number} detail */
  setDetail(detail) {
    this.#change((api, world, agent) =>
      api.deem_world_set_detail(world, agent, number("`detail`", detail)),
    );
  }

  despawn() {
    this.#change((api, world, entity) => api.deem_world_despawn(world, entity));
  }

  /** @param {string} sensor @param {Public.Entity} target */
  sense(sensor, target) {
    const { engine, roster } = this.world;
    this.#change(
      (api, world, agent) =>
        api.deem_world_sense(world, agent, engine.name(sensor), roster.own(target).handle),
      sensor,
    );
  }

  wake() {
    this.#change((api, world, agent) => api.deem_world_wake(world, agent));
  }

  pause() {
    this.#change((api, world, agent) => api.deem_world_set_paused(world, agent, 1));
  }

  resume() {
    this.#change((api, world, agent) => api.deem_world_set_paused(world, agent, 0));
  }

  interrupt() {
    this.#change((api, world, agent) => api.deem_world_interrupt(world, agent));
  }

  /** @param {string} type */
  become(type) {
    this.#change(
      (api, world, agent) =>
        api.deem_world_set_agent_type(world, agent, this.world.engine.name(type)),
      type,
    );
  }

  /** @param {string} option @param {Public.Given[]} args */
  command(option, ...args) {
    this.#change((api, world, agent) => {
      const name = this.world.engine.name(option);
      return api.deem_world_command(
        world,
        agent,
        name,
        putArguments(this.world, option, args),
        args.length,
      );
    }, option);
  }

  decide() {
    return this.#use((_api, _world, agent) => decide(this.world, agent));
  }

  /** @param {string} goal @param {Public.PlanOptions} options */
  plan(goal, options = {}) {
    return this.#use((_api, _world, agent) => plan(this.world, agent, goal, options));
  }

  inspect() {
    return this.#use((_api, _world, agent) => inspect(this.world, agent));
  }

  save() {
    return this.#use((api, world, agent) =>
      this.world.engine.collect((write, user) =>
        this.world.check(api.deem_world_save_agent(world, agent, write, user)),
      ),
    );
  }

  toString() {
    if (this.isUndone || this.world.isFreed) return "(gone)";
    return this.#use((api, world, entity) =>
      this.world.engine.heap.printed((buffer, capacity) =>
        api.deem_world_label(world, entity, buffer, capacity),
      ),
    );
  }

  toJSON() {
    return this.toString();
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `Entity(${this})`;
  }
}
