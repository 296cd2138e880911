// Turns a deem_value into a JavaScript value, and back.
/** @import { Heap } from "./heap.js" */
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import { Entity } from "./entity.js";
import { describe } from "./errors.js";
import * as raw from "./raw.js";

const { at: AT, size: SIZE } = raw.deem_value;

/** Of a model, which has no entities. @param {Heap} heap @param {number} at @returns {Public.Value} */
export function readConstant(heap, at) {
  switch (heap.word(at + AT.type)) {
    case raw.DEEM_BOOL:
      return heap.word(at + AT.integer) !== 0;
    case raw.DEEM_INT:
      return heap.view.getInt32(at + AT.integer, true);
    case raw.DEEM_FLOAT:
      return heap.view.getFloat32(at + AT.number, true);
    case raw.DEEM_VEC3:
      return heap.vector(at + AT.vector);
    case raw.DEEM_ENTITY:
      return null;
    default:
      return heap.text(heap.word(at + AT.text));
  }
}

/** @param {World} world @param {number} at @returns {Public.Value} */
export function readValue(world, at) {
  const { heap } = world.engine;
  const isEntity = heap.word(at + AT.type) === raw.DEEM_ENTITY;
  return isEntity ? world.roster.at(at + AT.entity) : readConstant(heap, at);
}

/** @param {World} world @param {number} at @param {number} count */
export function readValues(world, at, count) {
  const values = [];
  for (let i = 0; i < count; i++) values.push(readValue(world, at + i * SIZE));
  return values;
}

/** C refuses it if it needs another. @param {any} value */
function typeOf(value) {
  if (typeof value === "number") return Object.is(value | 0, value) ? raw.DEEM_INT : raw.DEEM_FLOAT;
  if (typeof value === "boolean") return raw.DEEM_BOOL;
  if (typeof value === "string") return raw.DEEM_STRING;
  if (value === null || value instanceof Entity) return raw.DEEM_ENTITY;
  if (value?.length === 3 || value?.x !== undefined) return raw.DEEM_VEC3;
  throw new TypeError(`${describe(value)} is no value that deem knows`);
}

/**
 * @param {World} world @param {number} at @param {any} value
 * @param {() => number} [wanted] The type that C needs, which JavaScript does not always tell.
 */
function writeValue(world, at, value, wanted) {
  const { heap } = world.engine;
  let type = typeOf(value);
  if (type === raw.DEEM_STRING && wanted?.() === raw.DEEM_ENUM) type = raw.DEEM_ENUM;
  if (value === 0 && wanted?.() === raw.DEEM_INT) type = raw.DEEM_INT;
  heap.view.setUint32(at + AT.type, type, true);
  if (type === raw.DEEM_FLOAT) heap.view.setFloat32(at + AT.number, value, true);
  else if (type === raw.DEEM_VEC3) heap.setVector(at + AT.vector, value);
  else if (type === raw.DEEM_ENTITY)
    heap.put(raw.deem_value, { entity: world.handleOf(value) }, at);
  else if (typeof value === "string") heap.put(raw.deem_value, { text: value }, at);
  else heap.view.setInt32(at + AT.integer, Number(value), true);
}

/** @param {World} world @param {unknown} value @param {() => number} [wanted] */
export function putValue(world, value, wanted) {
  const at = world.engine.heap.take(SIZE);
  writeValue(world, at, value, wanted);
  return at;
}

/** The arguments of an action or a goal. @param {World} world @param {string} option @param {readonly unknown[]} args */
export function putArguments(world, option, args) {
  if (!Array.isArray(args)) throw new TypeError(`expected an array, not ${describe(args)}`);
  const at = world.engine.heap.take(SIZE * args.length);
  args.forEach((value, i) =>
    writeValue(world, at + i * SIZE, value, () => parameterType(world, option, i)),
  );
  return at;
}

/** The index of a definition in the world's model. @param {World} world @param {number} kind @param {string} name */
function find(world, kind, name) {
  const { engine } = world;
  const model = engine.api.deem_world_model(world.address);
  const index = engine.heap.take(4);
  const status = engine.api.deem_model_find_definition(model, kind, engine.name(name), index);
  return status ? undefined : { model, index: engine.heap.word(index) };
}

/** A deem_variable, which is zeroed if there is none. @param {World} world @param {string} name */
function putVariable(world, name) {
  const { api, heap } = world.engine;
  const found = find(world, raw.DEEM_DEFINITION_VARIABLE, name);
  const at = heap.put(raw.deem_variable);
  if (found) api.deem_model_get_variable(found.model, found.index, at);
  return at;
}

/** 0 if there is no such variable. @param {World} world @param {string} name */
export function variableType(world, name) {
  return world.engine.heap.word(putVariable(world, name) + raw.deem_variable.at.type);
}

/** @param {World} world @param {string} name */
export function isShared(world, name) {
  const flags = world.engine.heap.word(putVariable(world, name) + raw.deem_variable.at.flags);
  return (flags & raw.DEEM_VARIABLE_SHARED) !== 0;
}

/** 0 if there is no such parameter. @param {World} world @param {string} option @param {number} index */
function parameterType(world, option, index) {
  const { api, heap } = world.engine;
  const at = heap.put(raw.deem_parameter);
  for (const kind of [raw.DEEM_DEFINITION_ACTION, raw.DEEM_DEFINITION_GOAL]) {
    const found = find(world, kind, option);
    if (found) api.deem_model_get_parameter(found.model, kind, found.index, index, at);
  }
  return heap.word(at + raw.deem_parameter.at.type);
}
