// Keeps one Entity for each handle of a world, so that `===` tells entities apart and their `data` stays.
/** @import { World } from "./world.js" */
import { Entity } from "./entity.js";
import { DeemError, describe } from "./errors.js";

export class Roster {
  #world;
  /** The last that was seen with each lower half of a handle, which the world uses again. @type {Map<number, Entity>} */
  #latest = new Map();
  /** Those that these displaced. An event or a restore may bring one up again. @type {Map<bigint, WeakRef<Entity>>} */
  #displaced = new Map();
  /** Keeps them for the events of this tick and the next. @type {[Entity[], Entity[]]} */
  #recent = [[], []];
  #sweepAt = 64;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /** The entity whose handle is at an address. @param {number} at */
  at(at) {
    const { view } = this.#world.engine.heap;
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    if (!low && !high) return null;
    const known = this.#latest.get(low);
    if (known?.high === high && !known.isUndone) return known;
    const handle = view.getBigUint64(at, true);
    const earlier = this.#displaced.get(handle)?.deref();
    const entity =
      earlier && !earlier.isUndone ? earlier : new Entity(this.#world, handle, low, high);
    this.#displaced.delete(handle);
    if (known && known.high !== high) this.#displace(known);
    this.#latest.set(low, entity);
    return entity;
  }

  /** @param {bigint} handle */
  of(handle) {
    const { heap } = this.#world.engine;
    const at = heap.take(8);
    heap.view.setBigUint64(at, handle, true);
    return this.at(at);
  }

  /** @param {Entity} entity */
  #displace(entity) {
    this.#displaced.set(entity.handle, new WeakRef(entity));
    this.#recent[0].push(entity);
    if (this.#displaced.size < this.#sweepAt) return;
    for (const [handle, kept] of this.#displaced) if (!kept.deref()) this.#displaced.delete(handle);
    this.#sweepAt = 2 * this.#displaced.size + 64;
  }

  /** @param {unknown} entity */
  own(entity) {
    if (!(entity instanceof Entity))
      throw new TypeError(`expected an entity, not ${describe(entity)}`);
    if (entity.world !== this.#world)
      throw new DeemError("stale", "the entity is of another world");
    if (entity.isUndone) throw new DeemError("stale", "the entity is not in the restored world");
    return entity;
  }

  /** An array of handles. @param {readonly unknown[]} entities */
  put(entities) {
    const { heap } = this.#world.engine;
    const at = heap.take(8 * entities.length);
    const halves = new Int32Array(heap.bytes.buffer, at, 2 * entities.length);
    for (let i = 0; i < entities.length; i++) {
      const { low, high } = this.own(entities[i]);
      halves[2 * i] = low;
      halves[2 * i + 1] = high;
    }
    return at;
  }

  beginTick() {
    const [last, older] = this.#recent;
    if (last.length || older.length) this.#recent = [[], last];
  }

  /** The handle of an entity that a restore has undone will be given to another. */
  restored() {
    const { engine, address } = this.#world;
    const displaced = [...this.#displaced.values()].map((kept) => kept.deref());
    for (const entity of [...this.#latest.values(), ...displaced]) {
      if (entity) entity.isUndone = !engine.api.deem_world_has(address, entity.handle);
    }
  }
}
