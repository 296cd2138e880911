// An agent's actions by channel. Each stands in a row below that of the action that it runs inside.
/** @import * as P from "../protocol.js" */
/** @import { Span } from "./history.js" */

/** A recursion has no rows beyond these. */
const MOST_ROWS = 8;
export const NO_CHANNEL = "no channel";

/** @typedef {Map<string, Span[][]>} Channels The rows of each. */

/**
 * An action that has not ended, with its row in each of its channels.
 * @typedef {{span: Span, rows: Map<string, number>}} Running
 */

/** Inside another action, `main` stands for that one's channels. @param {P.Entry} start @param {Running} [outer] */
function channelsOf({ channels = ["main"] }, outer) {
  if (channels.length === 0) return [NO_CHANNEL];
  return channels.flatMap((name) => (name === "main" && outer ? [...outer.rows.keys()] : name));
}

/** Gives an action the first free row of each channel. @param {Channels} channels @param {P.Entry} start @param {Running} [outer] @returns {Running} */
export function place(channels, start, outer) {
  /** @type {Running} */
  const running = { span: { start, end: null }, rows: new Map() };
  for (const name of new Set(channelsOf(start, outer))) {
    const rows = channels.get(name) ?? [];
    channels.set(name, rows);
    let at = (outer?.rows.get(name) ?? -1) + 1;
    while (rows[at]?.at(-1)?.end === null) at++;
    running.rows.set(name, at);
    if (at < MOST_ROWS) (rows[at] ??= []).push(running.span);
  }
  return running;
}

/** `main` comes first, and reactions last. @param {Channels} channels */
export function inOrder(channels) {
  const rank = (/** @type {string} */ name) => (name === "main" ? 0 : name === NO_CHANNEL ? 2 : 1);
  return [...channels].sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b));
}
