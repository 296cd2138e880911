// Which stretch of time the timeline shows. It keeps up with the present until it is moved.
import { clamp } from "../ui/numbers.js";
import { history } from "./history.js";

const USUAL_SECONDS = 30;
const LEAST_SECONDS = 0.5;
/** The part of the width that is left free after the present. */
const HEADROOM = 0.03;

let seconds = USUAL_SECONDS;
/** Null while it keeps up. @type {number | null} */
let start = null;

function latestStart() {
  return Math.max(history.from, history.to - seconds * (1 - HEADROOM));
}

/** @returns {[number, number]} */
export function visibleTimes() {
  const first = clamp(start ?? Infinity, history.from, latestStart());
  return [first, first + seconds];
}

/** @param {number} time */
function moveTo(time) {
  start = time >= latestStart() ? null : time;
}

/** @param {number} fraction Of the width. */
export function scrollTimes(fraction) {
  moveTo(visibleTimes()[0] + fraction * seconds);
}

/** @param {number} factor @param {number} [fraction] Where along the width time stays put. */
export function zoomTimes(factor, fraction = 1) {
  const pivot = visibleTimes()[0] + fraction * seconds;
  const most = Math.max((history.to - history.from) / (1 - HEADROOM), USUAL_SECONDS);
  seconds = clamp(seconds / factor, LEAST_SECONDS, most);
  if (start !== null || fraction < 1) moveTo(pivot - fraction * seconds);
}

/** Brings a time into view, and stays there. @param {number | null} time Null for the present. */
export function reveal(time) {
  start = time === null ? null : clamp(visibleTimes()[0], time - seconds * (1 - HEADROOM), time);
}
