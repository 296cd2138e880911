// What an agent does, would pick and would plan, as plain objects.
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import { checkOptions, constantOf, number, whole } from "./errors.js";
import * as raw from "./raw.js";
import { putArguments, readValues } from "./values.js";

/** Reads an object that C makes, and destroys it. @template T @param {World} world @param {(at: number) => number} make @param {(object: number) => void} destroy @param {(object: number) => T} read */
function withObject(world, make, destroy, read) {
  const at = world.engine.heap.take(4);
  world.check(make(at));
  const object = world.engine.heap.word(at);
  try {
    return read(object);
  } finally {
    destroy(object);
  }
}

/** @param {World} world @param {number} count @param {(index: number, at: number) => number} get @returns {Public.Step[]} */
export function readSteps(world, count, get) {
  return Array.from({ length: count }, (_, i) => {
    const step = world.engine.struct(raw.deem_plan_step, (at) => get(i, at));
    return { name: step.text, args: readValues(world, step.args, step.arg_count), cost: step.cost };
  });
}

/** @param {World} world @param {bigint} agent @returns {Public.Activity} */
export function activityOf(world, agent) {
  const { engine, address } = world;
  const found = engine.struct(raw.deem_activity, (at) =>
    engine.api.deem_world_get_activity(address, agent, at),
  );
  return {
    action: found.action_text || null,
    goal: found.goal_text || null,
    target: world.roster.of(found.target),
    step: found.step,
    stepCount: found.step_count,
    isPlanning: found.is_planning !== 0,
    isPaused: found.is_paused !== 0,
  };
}

/** @param {World} world @param {number} decision @param {number} index @returns {Public.Option} */
function readOption(world, decision, index) {
  const { engine } = world;
  const option = engine.struct(raw.deem_option, (at) =>
    engine.api.deem_decision_get_option(decision, index, at),
  );
  const considerations = engine.structs(
    raw.deem_consideration,
    option.consideration_count,
    (i, at) => engine.api.deem_decision_get_consideration(decision, index, i, at),
  );
  const dropped = raw.deem_drop[option.dropped];
  return {
    name: option.text,
    args: readValues(world, option.args, option.arg_count),
    isGoal: option.is_goal !== 0,
    score: option.score,
    priority: option.priority,
    tier: option.tier,
    depth: option.depth,
    isPicked: option.is_picked !== 0,
    isRunning: option.is_running !== 0,
    dropped: dropped === "none" ? null : dropped,
    detail: option.detail,
    considerations: considerations.map(({ text, input, normalized, score }) => ({
      name: text,
      input,
      normalized,
      score,
    })),
  };
}

/** @param {World} world @param {bigint} agent @returns {Public.Decision} */
export function decide(world, agent) {
  const { api } = world.engine;
  const make = (/** @type {number} */ at) => api.deem_world_decide(world.address, agent, at);
  return withObject(world, make, api.deem_decision_destroy, (decision) => {
    const length = api.deem_decision_option_count(decision);
    const options = Array.from({ length }, (_, i) => readOption(world, decision, i));
    return { pick: options[api.deem_decision_pick(decision)] ?? null, options };
  });
}

/** @param {World} world @param {bigint} agent @param {string} goal @param {Public.PlanOptions} options */
function putRequest(world, agent, goal, options) {
  checkOptions("plan", options, [
    "args",
    "quality",
    "direction",
    "heuristic",
    "weight",
    "maxSteps",
    "maxNodes",
  ]);
  const { args, quality, direction } = options;
  return world.engine.heap.put(raw.deem_search_desc, {
    agent,
    goal: world.engine.name(goal),
    args: args && putArguments(world, goal, args),
    arg_count: args?.length,
    quality: quality && constantOf("`quality`", raw.deem_quality, quality),
    direction: direction && constantOf("`direction`", raw.deem_direction, direction),
    heuristic: options.heuristic,
    weight: number("`weight`", options.weight ?? 0),
    max_steps: whole("`maxSteps`", options.maxSteps),
    max_nodes: whole("`maxNodes`", options.maxNodes),
  });
}

/** @param {World} world @param {bigint} agent @param {string} goal @param {Public.PlanOptions} options @returns {Public.Plan} */
export function plan(world, agent, goal, options) {
  const { engine } = world;
  const { api } = engine;
  const request = putRequest(world, agent, goal, options);
  const make = (/** @type {number} */ at) => api.deem_search_create(world.address, at);
  return withObject(world, make, api.deem_search_destroy, (search) => {
    world.check(api.deem_search_start(search, request), goal);
    world.check(api.deem_search_advance(search, 0, 0), goal);
    const found = engine.struct(raw.deem_plan, (at) => api.deem_search_get_plan(search, at));
    const args = readValues(world, found.args, found.arg_count);
    const why = engine.structs(raw.deem_why, found.why_count, (i, at) =>
      api.deem_search_get_why(search, i, at),
    );
    return {
      outcome: /** @type {Public.Plan["outcome"]} */ (raw.deem_plan_outcome[found.outcome]),
      args,
      steps: readSteps(world, found.step_count, (i, at) => api.deem_search_get_step(search, i, at)),
      cost: found.cost,
      isCheapest: found.is_cheapest !== 0,
      why: why.map(({ text, depth, file, line, column }) => ({ text, depth, file, line, column })),
    };
  });
}

/** @param {World} world @param {bigint} agent @returns {Public.Inspection} */
export function inspect(world, agent) {
  const { engine } = world;
  const { api } = engine;
  const make = (/** @type {number} */ at) => api.deem_world_inspect(world.address, agent, at);
  return withObject(world, make, api.deem_inspection_destroy, (it) => {
    const frames = engine.structs(raw.deem_frame, api.deem_inspection_frame_count(it), (i, at) =>
      api.deem_inspection_get_frame(it, i, at),
    );
    const percepts = engine.structs(
      raw.deem_percept,
      api.deem_inspection_percept_count(it),
      (i, at) => api.deem_inspection_get_percept(it, i, at),
    );
    return {
      stack: frames.map((frame, index) => ({
        name: frame.text,
        args: readValues(world, frame.args, frame.arg_count),
        isGoal: frame.is_goal !== 0,
        depth: frame.depth,
        channels: frame.channels ? frame.channels.split(", ") : [],
        isLeaving: frame.is_leaving !== 0,
        plan: readSteps(world, frame.step_count, (i, at) =>
          api.deem_inspection_get_step(it, index, i, at),
        ),
        step: frame.step,
      })),
      senses: percepts.map((percept) => ({
        sensor: percept.sensor_text,
        entity: /** @type {Public.Entity} */ (world.roster.of(percept.entity)),
        isSensed: percept.is_sensed !== 0,
        age: percept.age,
        position: percept.position,
      })),
    };
  });
}
