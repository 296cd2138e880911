// The scores that the timeline charts, fetched from recorded decisions as they come into view.
/** @import * as P from "../protocol.js" */
import { api } from "../core/api.js";
import { history } from "./history.js";

/** Across the width. */
const MOST_POINTS = 128;
const MOST_AT_ONCE = 4;
const MOST_KEPT = 4096;

/** By entry: the best score of each name. @type {Map<number, Map<string, number>>} */
const known = new Map();

export function forgetScores() {
  known.clear();
}

/** Decisions that are spread over the times, and stay the same ones as those scroll. @param {P.Id} id @param {[number, number]} times */
function sampled(id, [from, to]) {
  const step = 2 ** Math.ceil(Math.log2((to - from) / MOST_POINTS));
  /** @type {Set<P.Entry>} */
  const decisions = new Set();
  for (let time = Math.floor(from / step) * step; time <= to + step; time += step) {
    const decision = history.decisionAt(id, time);
    if (decision) decisions.add(decision);
  }
  return [...decisions];
}

/** @param {P.Id} id @param {P.Entry} decision */
async function fetchOne(id, { entry }) {
  const options = (await api.mind(id, entry))?.options ?? [];
  const scores = options
    .toReversed()
    .map(({ name, score, dropped }) => /** @type {const} */ ([name, dropped ? 0 : score]));
  known.set(entry, new Map(scores));
}

/** Fetches a few that are missing, and says whether more are. @param {P.Id} id @param {[number, number]} times */
export async function fetchScores(id, times) {
  if (known.size > MOST_KEPT) known.clear();
  const missing = sampled(id, times).filter(({ entry }) => !known.has(entry));
  await Promise.all(missing.slice(-MOST_AT_ONCE).map((decision) => fetchOne(id, decision)));
  return missing.length > MOST_AT_ONCE;
}

/** @param {P.Id} id @param {[number, number]} times */
export function scoresIn(id, times) {
  return sampled(id, times).flatMap(({ entry, time }) => {
    const scores = known.get(entry);
    return scores ? [{ time, scores }] : [];
  });
}
