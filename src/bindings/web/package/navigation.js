// Lets the game's own path-finding and physics answer a world.
/** @import * as Public from "./types.js" */
/** @import { World } from "./world.js" */
import { checkFunction, describe, number } from "./errors.js";
import { progressOf } from "./handlers.js";
import * as raw from "./raw.js";

/** What C gets from each hook that throws. */
const HOOKS = {
  move: [raw.deem_navigation_move_fn, raw.DEEM_FAILED],
  cancel: [raw.deem_navigation_cancel_fn, 0],
  place: [raw.deem_navigation_place_fn, 0],
  visible: [raw.deem_navigation_visible_fn, 0],
  pathLength: [raw.deem_navigation_path_length_fn, Infinity],
  canStand: [raw.deem_navigation_can_stand_fn, 0],
};

/** @param {string} hook @param {any} result */
function now(hook, result) {
  const kind = result?.[Symbol.toStringTag];
  if (kind === "Promise" || kind === "Generator" || kind === "AsyncGenerator")
    throw new TypeError(`\`${hook}\` must answer at once, so it cannot be async or a generator`);
  return result;
}

/** @param {World} world @param {Required<Public.Navigation>} game @returns {Record<string, Function>} */
function answers(world, game) {
  const { heap } = world.engine;
  const entity = (/** @type {bigint} */ handle) =>
    /** @type {Public.Entity} */ (world.roster.of(handle));
  const span = (/** @type {number} */ at) => {
    const { agent, target, from, to } = heap.read(raw.deem_span, at);
    return { agent: entity(agent), target: world.roster.of(target), from, to };
  };
  /** @param {"place" | "canStand"} hook */
  const moving = (hook) => (/** @type {bigint} */ agent, /** @type {number} */ at) => {
    const point = heap.vector(at);
    const result = now(hook, game[hook](entity(agent), point));
    heap.setVector(at, point);
    return result ? 1 : 0;
  };
  return {
    move(/** @type {number} */ at) {
      const { agent, target, is_new, destination, within, speed, dt, position, forward } =
        heap.read(raw.deem_move, at);
      const move = {
        agent: entity(agent),
        target: world.roster.of(target),
        isFirst: is_new !== 0,
        destination,
        within,
        speed,
        dt,
        position,
        forward,
      };
      const result = now("move", game.move(move));
      heap.put(raw.deem_move, { position: move.position, forward: move.forward }, at);
      return progressOf(result);
    },
    cancel: (/** @type {bigint} */ agent) => game.cancel(entity(agent)),
    place: moving("place"),
    visible: (/** @type {number} */ at) => (now("visible", game.visible(span(at))) ? 1 : 0),
    pathLength: (/** @type {number} */ at) =>
      number("the result of `pathLength`", game.pathLength(span(at))),
    canStand: moving("canStand"),
  };
}

/** A deem_navigation, and its `user`, which the caller gives up after the world. @param {World} world @param {Public.Navigation} game */
export function putNavigation(world, game) {
  const { engine } = world;
  if (typeof game !== "object" || !game || !Object.keys(HOOKS).some((hook) => hook in game)) {
    throw new TypeError(
      `\`navigation\` needs some of ${Object.keys(HOOKS).join(", ")}, but is ${describe(game)}`,
    );
  }
  /** @param {keyof typeof HOOKS} hook */
  const pointer = (hook) => {
    if (game[hook] === undefined) return 0;
    checkFunction(`\`${hook}\``, game[hook]);
    const [type, fallback] = /** @type {[any, number]} */ (HOOKS[hook]);
    return engine.pointer(type, fallback, (user, a, b) => engine.listener(user)(hook, a, b));
  };
  const hooks = {
    move: pointer("move"),
    cancel: pointer("cancel"),
    place: pointer("place"),
    visible: pointer("visible"),
    path_length: pointer("pathLength"),
    can_stand: pointer("canStand"),
  };
  const answer = answers(world, /** @type {Required<Public.Navigation>} */ (game));
  const user = engine.listen(
    (/** @type {string} */ hook, /** @type {unknown} */ a, /** @type {unknown} */ b) =>
      world.calledBack(0, () => answer[hook](a, b)),
  );
  return { at: engine.heap.put(raw.deem_navigation, { ...hooks, user }), user };
}
