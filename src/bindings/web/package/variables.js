// Reads and writes variables, one at a time or for a crowd.
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import { DeemError, describe } from "./errors.js";
import * as raw from "./raw.js";
import { isShared, putValue, readValue, variableType } from "./values.js";

/** To C, a world that is asked for an entity's variable is an entity that is gone. @param {World} world @param {bigint} owner @param {string} name */
function checkOwner(world, owner, name) {
  if (owner || !variableType(world, name) || isShared(world, name)) return;
  throw new DeemError("argument", `\`${name}\` is not shared, so only entities have it`);
}

/** Inside a method, it gives what the agent imagines. @param {World} world @param {bigint} owner @param {string} name @param {unknown} key @returns {any} */
export function getVariable(world, owner, name, key) {
  const { engine, address, call } = world;
  const { api } = engine;
  const value = engine.heap.take(raw.deem_value.size);
  const get = call ? api.deem_call_get : api.deem_world_get;
  const getKeyed = call ? api.deem_call_get_keyed : api.deem_world_get_keyed;
  const status =
    key === undefined
      ? get(call || address, owner, engine.name(name), value)
      : getKeyed(call || address, owner, engine.name(name), putValue(world, key), value);
  if (status) checkOwner(world, owner, name);
  if (status === raw.DEEM_ERROR_UNKNOWN_NAME && variableType(world, name)) {
    engine.check(status, name, `\`${name}\` has no key \`${key}\``);
  }
  engine.check(status, name);
  return readValue(world, value);
}

/** @param {World} world @param {bigint} owner @param {string} name @param {unknown[]} given The value, after any key. */
export function setVariable(world, owner, name, given) {
  if (given.length > 2) throw new TypeError("`set` takes one value: a vec3 is [x, y, z]");
  const { engine, address } = world;
  const variable = engine.name(name);
  const value = putValue(world, given.at(-1), () => variableType(world, name));
  const status =
    given.length > 1
      ? engine.api.deem_world_set_keyed(address, owner, variable, putValue(world, given[0]), value)
      : engine.api.deem_world_set(address, owner, variable, value);
  if (status) checkOwner(world, owner, name);
  world.check(status, name);
}

/** @param {World} world @param {bigint} owner @param {string} name @returns {any[]} */
export function listKeys(world, owner, name) {
  checkOwner(world, owner, name);
  const { engine, address, call } = world;
  const list = call ? engine.api.deem_call_list_keys : engine.api.deem_world_list_keys;
  return engine
    .list(
      raw.deem_value.size,
      (...rest) => list(call || address, owner, engine.name(name), ...rest),
      name,
    )
    .map((at) => readValue(world, at));
}

/** @param {World} world @param {string} name @param {readonly Public.Entity[]} entities */
function putColumn(world, name, entities) {
  const { engine } = world;
  const type = variableType(world, name);
  if (!type) engine.check(raw.DEEM_ERROR_UNKNOWN_NAME, name);
  const isWhole = type === raw.DEEM_BOOL || type === raw.DEEM_INT;
  if (!isWhole && type !== raw.DEEM_FLOAT && type !== raw.DEEM_VEC3) {
    throw new TypeError(
      `\`${name}\` is of type ${raw.deem_type[type]}, which no typed array holds`,
    );
  }
  if (!Array.isArray(entities)) throw new TypeError(`expected an array, not ${describe(entities)}`);
  const count = entities.length;
  const length = type === raw.DEEM_VEC3 ? 3 * count : count;
  const data = engine.heap.take(4 * length);
  const fields = {
    type,
    variable: engine.name(name),
    entities: world.roster.put(entities),
    count,
    data,
  };
  const at = engine.heap.put(raw.deem_column, fields);
  const numbers = () => {
    const { buffer } = engine.heap.bytes;
    return isWhole ? new Int32Array(buffer, data, length) : new Float32Array(buffer, data, length);
  };
  /** @param {ArrayLike<number>} array */
  const checkLength = (array) => {
    if (array?.length !== length) {
      throw new RangeError(
        `\`${name}\` of ${count} entities is ${length} numbers, not ${array?.length}`,
      );
    }
  };
  return { at, isWhole, numbers, checkLength };
}

/** @param {World} world @param {string} name @param {readonly Public.Entity[]} entities @param {Public.Numbers} [into] @returns {any} */
export function readColumn(world, name, entities, into) {
  const column = putColumn(world, name, entities);
  const fits =
    into instanceof Int32Array
      ? column.isWhole
      : into instanceof Float32Array || into instanceof Float64Array;
  if (into && !fits)
    throw new TypeError(`\`${name}\` cannot be read into ${into.constructor.name}`);
  if (into) column.checkLength(into);
  const status = world.engine.api.deem_world_read(world.address, column.at);
  const gone = status === raw.DEEM_ERROR_STALE ? entities.findIndex(({ exists }) => !exists) : -1;
  world.engine.check(status, name, gone < 0 ? "" : `the entity of item ${gone} no longer exists`);
  into?.set(column.numbers());
  return into ?? column.numbers().slice();
}

/** @param {World} world @param {string} name @param {readonly Public.Entity[]} entities @param {ArrayLike<number>} values */
export function writeColumn(world, name, entities, values) {
  const column = putColumn(world, name, entities);
  column.checkLength(values);
  const needsLook = column.isWhole ? !(values instanceof Int32Array) : !ArrayBuffer.isView(values);
  for (let i = 0; needsLook && i < values.length; i++) {
    if (column.isWhole ? (values[i] | 0) !== values[i] : typeof values[i] !== "number") {
      throw new TypeError(`item ${i} of \`${name}\` cannot be ${describe(values[i])}`);
    }
  }
  column.numbers().set(values);
  world.check(world.engine.api.deem_world_write(world.address, column.at), name);
}
