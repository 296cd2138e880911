// Reads the events of a tick. A crowd has thousands, so this goes by offsets.
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import { readSteps } from "./mind.js";
import * as raw from "./raw.js";
import { readValues } from "./values.js";

const AT = raw.deem_event.at;

/** No handler of this package is polled. */
export const EVENT_KINDS = Object.values(raw.deem_event_kind).filter(
  (kind) => kind !== "call" && kind !== "cancel",
);

/** @param {World} world @param {number} index @param {number} at @param {(field: number) => string} text @returns {Public.WorldEvent} */
function readEvent(world, index, at, text) {
  const { api, heap } = world.engine;
  const { roster, address } = world;
  const kind = /** @type {Public.EventKind} */ (raw.deem_event_kind[heap.word(at + AT.kind)]);
  const target = roster.at(at + AT.target);
  const channels = text(at + AT.channels);
  const tags = [];
  for (let i = 0; i < heap.word(at + AT.tag_count); i++)
    tags.push(text(heap.word(at + AT.tags) + 4 * i));
  return {
    kind,
    time: heap.view.getFloat64(at + AT.time, true),
    entity: /** @type {Public.Entity} */ (roster.at(at + AT.entity)),
    type: text(at + AT.type_text) || null,
    position: heap.vector(at + AT.position),
    name: text(at + AT.text) || text(at + AT.entity_name),
    args: readValues(world, heap.word(at + AT.args), heap.word(at + AT.arg_count)),
    target,
    targetPosition: target && heap.vector(at + AT.target_position),
    parent: text(at + AT.parent_text) || null,
    action: text(at + AT.action_text) || null,
    channels: channels ? channels.split(", ") : [],
    reason: raw.deem_reason[heap.word(at + AT.reason)] ?? null,
    detail: text(at + AT.detail),
    steps:
      kind === "plan"
        ? readSteps(world, heap.word(at + AT.step_count), (i, step) =>
            api.deem_world_get_event_step(address, index, i, step),
          )
        : [],
    cost: heap.view.getFloat32(at + AT.cost, true),
    tags,
    spawner: roster.at(at + AT.spawner),
    forward: kind === "spawn" || kind === "despawn" ? heap.vector(at + AT.forward) : null,
  };
}

/** @param {World} world */
export function readEvents(world) {
  const { engine, address } = world;
  const { api, heap } = engine;
  /** Most of them name the same few things. @type {Map<number, string>} */
  const texts = new Map();
  const text = (/** @type {number} */ field) => {
    const pointer = heap.word(field);
    let found = texts.get(pointer);
    if (found === undefined) texts.set(pointer, (found = heap.text(pointer)));
    return found;
  };
  const at = heap.put(raw.deem_event);
  const events = [];
  for (let i = 0, count = api.deem_world_event_count(address); i < count; i++) {
    engine.check(api.deem_world_get_event(address, i, at));
    events.push(readEvent(world, i, at, text));
  }
  return events;
}
