// A small picture of a curve, from the engine's samples.
/** @import * as P from "../protocol.js" */
import { h } from "../ui/dom.js";
import { clamp, fractionOf } from "../ui/numbers.js";

/** The path through evenly spaced scores. @param {number[]} samples @param {(fraction: number) => number} left @param {(score: number) => number} top */
export function samplePath(samples, left, top) {
  const last = samples.length - 1;
  return samples
    .map((score, at) => `${at ? "L" : "M"}${left(at / last).toFixed(1)} ${top(score).toFixed(1)}`)
    .join("");
}

/**
 * How far along its curve's samples an input lies, from 0 to 1. The reading knows best, as a
 * profile can move the bookends, but not how far the keys of a curve without any reach.
 * @param {P.Reading} reading @param {P.Consideration} [consideration]
 */
export function alongCurve({ input, normalized, span, samples }, consideration) {
  const ends = !samples && consideration?.bookends.value === null ? consideration.span : span;
  return clamp(input === null ? (normalized ?? 1) : fractionOf(...ends, input), 0, 1);
}

/** @param {number[]} samples @param {{along: number, score: number}} [mark] */
export function sparkline(samples, mark) {
  const left = (/** @type {number} */ fraction) => 4 + fraction * 52;
  const top = (/** @type {number} */ score) => 30 - score * 26;
  const line = samplePath(samples, left, top);
  return h(
    "svg.sparkline",
    { viewBox: "0 0 60 34", "aria-hidden": true },
    line && h("path.area", { d: `${line}V${top(0)}H${left(0)}z` }),
    h("path.line", { d: line }),
    mark && [
      h("path.drop", { d: `M${left(mark.along)} ${top(0)}V${top(mark.score)}` }),
      h("circle.input", { cx: left(mark.along), cy: top(mark.score), r: 3 }),
    ],
  );
}
