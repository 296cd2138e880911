// The requests of protocol.d.ts.
/** @import * as P from "../protocol.js" */
/** @import * as Q from "../questions.js" */
import { send } from "./transport.js";

/** The server said no, or, with a status of 0, nothing. */
export class Refused extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const NO_ANSWER = 0;
export const NOT_ADMITTED = 401;
export const NOT_THERE = 404;
export const CONFLICT = 409;
export const IMPOSSIBLE = 422;

/**
 * @param {string} path @param {URLSearchParams} query @param {string} [command]
 * @param {"json" | "blob"} [form] Of the answer.
 */
async function request(path, query, command, form = "json") {
  let response, body;
  try {
    response = await send(path, query, command);
    body = await response[response.ok ? form : "json"]();
  } catch {
    throw new Refused(NO_ANSWER, "The studio's server does not answer.");
  }
  if (!response.ok) throw new Refused(response.status, body.error);
  return body;
}

/** @typedef {Record<string, string | number | null | undefined>} Query */

/** @param {string} path @param {Query} [query] */
function get(path, query = {}) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) search.set(name, String(value));
  }
  return request(path, search);
}

/** @param {string} path @param {object} command */
function post(path, command) {
  return request(path, new URLSearchParams(), JSON.stringify(command));
}

/** Gives null for what is not there, such as an entity that has just left. @template T @param {Promise<T>} answer */
async function orNull(answer) {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof Refused && [NOT_THERE, CONFLICT].includes(error.status)) return null;
    throw error;
  }
}

export const api = {
  /** @returns {Promise<P.Project>} */
  project: () => get("project"),
  /** @param {string} name @returns {Promise<P.AgentType | null>} */
  type: (name) => orNull(get("type", { name })),
  /** @param {string} name @returns {Promise<P.Graph | null>} */
  graph: (name) => orNull(get("graph", { name })),
  /** @param {string} name @returns {Promise<P.Level | null>} */
  level: (name) => orNull(get("level", { name })),
  /** @param {Query} query @returns {Promise<P.Table | null>} */
  table: (query) => orNull(get("table", query)),
  /** @returns {Promise<P.Cost | null>} */
  cost: () => orNull(get("cost")),
  /** @param {string} text @returns {Promise<P.Matches | null>} */
  find: (text) => orNull(get("find", { text })),
  /** @param {Query} query @returns {Promise<P.Frame>} */
  frame: (query) => get("frame", query),
  /** @param {P.Id | null} id @returns {Promise<P.Entity | null>} */
  entity: (id) => orNull(get("entity", { id })),
  /** @param {P.Id} id @param {{entry?: number, time?: number | null}} [when] @returns {Promise<P.Mind | null>} */
  mind: (id, when) => orNull(get("mind", { id, ...when })),
  /** @param {P.Id | null} id @param {number} after @returns {Promise<P.Timeline | null>} */
  timeline: (id, after) => orNull(get("timeline", { id, after })),
  /** @returns {Promise<Blob>} */
  trace: () => request("trace", new URLSearchParams(), undefined, "blob"),
  /** @param {P.WorldCommand} command @returns {Promise<P.Status>} */
  world: (command) => post("world", command),
  /** @param {P.EditCommand} command @returns {Promise<P.Status>} */
  edit: (command) => post("edit", command),
  /** @param {P.TestCommand} command @returns {Promise<P.WrittenTest>} */
  test: (command) => post("test", command),
  /** @param {Query} query @returns {Promise<Q.Why>} */
  why: (query) => get("why", query),
  /** @param {Query} query @returns {Promise<Q.Sweep>} */
  sweep: (query) => get("sweep", query),
  /** @returns {Promise<Q.Diff>} */
  diff: () => get("diff"),
  /** @param {Q.TryCommand} command @returns {Promise<P.Status>} */
  try: (command) => post("try", command),
  /** @returns {Promise<Q.Tuning>} */
  tune: () => post("tune", {}),
};
