// All that the page knows. Whoever changes it calls `changed`, and every view is drawn from it.
/** @import * as P from "../protocol.js" */

export const VIEWS = /** @type {const} */ (["map", "curves", "graph", "checks", "tables", "cost"]);
/** @typedef {(typeof VIEWS)[number]} ViewName */

/**
 * @typedef {{kind: P.OptionKind, option: string, consideration: number}} Tuned
 * @typedef {{kind: "help"} | {kind: "conflict" | "no test", message: string} | {kind: "test", test: P.WrittenTest} | import("../questions/wish.js").Wish} Dialog
 */

export const state = {
  /** @type {"opening" | "open" | "lost" | "refused"} */
  connection: "opening",
  /** @type {P.Project | null} */
  project: null,
  /** @type {P.Status | null} */
  status: null,
  /** Those that are on show. @type {Map<string, P.AgentType>} */
  types: new Map(),
  /** The world's. @type {P.Level | null} */
  level: null,
  /** The status's revision when they were asked for. */
  typesRevision: -1,
  /** Of the type that the graph last showed. @type {(P.Graph & {type: string, revision: number}) | null} */
  graph: null,
  /** Which table is wanted, and which of its rows. @type {{name: string | null, text: string, from: number}} */
  tableQuery: { name: null, text: "", from: 0 },
  /** The last answer, and what it was asked with. @type {(P.Table & {from: number, asked: string}) | null} */
  table: null,
  /** Null without a world, and undefined until that is known. @type {P.Cost | null | undefined} */
  cost: undefined,

  /** What the list of entities is searched for. */
  search: "",
  /** The server's answer, where a frame does not hold the whole world. @type {(P.Matches & {text: string}) | null} */
  matches: null,

  /** The chosen entity, whose label finds it again after a restart. @type {P.Id | null} */
  chosen: null,
  /** @type {string | null} */
  chosenLabel: null,
  /** @type {P.Entity | null} */
  entity: null,
  /** @type {P.Entity | null} */
  shared: null,
  /** @type {P.Mind | null} */
  mind: null,
  /** The time in the past that is on show, or null for the present. @type {number | null} */
  moment: null,
  /** The chosen agent's entry that is on show, as one moment may have several. @type {number | null} */
  entry: null,
  /** From when the chosen agent is recorded: null if it is not, and undefined until that is known. @type {number | null | undefined} */
  recordedSince: undefined,

  /** @type {ViewName} */
  view: "map",
  /** Whose curves and graph are on show, if not the chosen agent's. @type {string | null} */
  type: null,
  /** What the curve editor has open. @type {Tuned | null} */
  tuned: null,
  /** The influence map under the entities: "" for none, and null for the first. @type {string | null} */
  influence: null,
  /** @type {Dialog | null} */
  dialog: null,
};

/** @type {(() => void)[]} */
const listeners = [];
let due = false;

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Has the page drawn again before the next frame. @param {Partial<typeof state>} [changes] */
export function changed(changes) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    for (const listener of listeners) listener();
  });
}

export function shownTypeName() {
  const names = state.project?.types ?? [];
  const wishes = [state.type, state.mind?.type, state.entity?.type];
  return wishes.find((name) => name && names.includes(name)) ?? names.at(0);
}

export function shownType() {
  return state.types.get(shownTypeName() ?? "");
}

/** The chosen agent's mind, if it is of the type on show. */
export function mindOfShownType() {
  return state.mind?.type === shownTypeName() ? state.mind : null;
}

/** Its type's sensors, with the reach that they had when it decided. @param {P.Mind} mind @returns {P.Sensor[]} */
export function sensorsOfMind({ type, reaches }) {
  return (state.types.get(type)?.sensors ?? []).map((sensor) => ({
    ...sensor,
    ...reaches.find(({ name }) => name === sensor.name),
  }));
}

export function shownTableName() {
  const names = state.project?.tables ?? [];
  return names.find((name) => name === state.tableQuery.name) ?? names.at(0);
}

export function shownInfluence() {
  const names = state.influence === "" ? [] : (state.project?.maps ?? []);
  return names.find((name) => name === state.influence) ?? names.at(0);
}

export function hasWorld() {
  return state.project !== null && state.project.mode !== "trace";
}

/** Whether what is on show comes from the timeline. */
export function isPast() {
  return state.moment !== null || !hasWorld();
}

/** Whether what is on show is a world that can be changed. */
export function isLive() {
  return !isPast() && state.connection === "open";
}

export function canEdit() {
  return Boolean(state.project?.editable) && state.connection === "open";
}
