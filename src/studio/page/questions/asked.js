// Which question is open, and its answer, which is asked for again whenever what it rests on changes.
/** @import * as Q from "../questions.js" */
import { api, Refused } from "../core/api.js";
import { isSettling } from "../core/edits.js";
import { changed, hasWorld, state } from "../core/state.js";

/** @typedef {"why" | "sweep" | "diff"} Kind */

/** Milliseconds between answers while the world plays, and of quiet before a long search. */
const WHILE_PLAYING = 400;
const BEFORE_DIFF = 350;

export const asked = {
  /** @type {Kind | null} */
  kind: null,
  /** As a test's `picks` names it. @type {string | null} */
  option: null,
  /** @type {{x?: string, y?: string}} */
  axes: {},
  /** @type {Q.Why | null} */
  why: null,
  /** @type {Q.Sweep | null} */
  sweep: null,
  /** @type {Q.Diff | null} */
  diff: null,
  /** Why there is no answer. @type {string | null} */
  refusal: null,
  isStale: false,
};

/** @type {string | null} */
let agent = null;
let answered = "";
let isAsking = false;

/** @param {Partial<typeof asked>} question */
export function ask(question) {
  Object.assign(asked, { refusal: null }, question);
  if ("option" in question) asked.why = null;
  answered = "";
  changed();
}

export function momentAsked() {
  return state.moment === null ? undefined : (state.mind?.time ?? state.moment);
}

/** All that the answer depends on. The variables tell of a change by hand in a paused world. */
function grounds() {
  const { chosen, status, mind, shared } = state;
  if (asked.kind === "diff") return JSON.stringify(["diff", status?.revision]);
  const world = [chosen, status?.revision, momentAsked(), mind, shared];
  return JSON.stringify([asked.kind, asked.option, asked.axes, world]);
}

/** @param {Kind} kind @param {number} id */
async function fetchAnswer(kind, id) {
  const time = momentAsked();
  const { option } = asked;
  if (kind === "sweep") asked.sweep = await api.sweep({ id, time, ...asked.axes });
  if (kind === "diff") asked.diff = await api.diff();
  if (kind !== "why" || !option) return;
  const why = await api.why({ id, time, option });
  if (option === asked.option) asked.why = why;
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** One request at a time, so a drag gets as many answers as the server can give. */
export async function keepAnswerFresh() {
  const { kind } = asked;
  if (agent !== state.chosenLabel) {
    Object.assign(asked, { option: null, why: null, sweep: null, axes: {} });
    agent = state.chosenLabel;
  }
  if (!kind || !state.chosen || !hasWorld()) return;
  const now = grounds();
  asked.isStale = now !== answered;
  if (isAsking || !asked.isStale) return;
  isAsking = true;
  try {
    if (kind === "diff") await pause(BEFORE_DIFF);
    if (kind === "diff" && (isSettling() || grounds() !== now)) return;
    await fetchAnswer(kind, state.chosen);
    asked.refusal = null;
    answered = now;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    asked.refusal = error.message;
    answered = now;
  } finally {
    changed();
    if (state.status?.playing && state.moment === null) await pause(WHILE_PLAYING);
    isAsking = false;
    changed();
  }
}
