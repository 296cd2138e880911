// The places that the chosen agent weighs, each marked as large as its score.
/** @import * as P from "../protocol.js" */
import { color, optionColor } from "../ui/theme.js";
import { camera } from "./camera.js";

const LEAST_RADIUS = 2;
const MOST_RADIUS = 9;

/** The ground under an argument that is a vec3. @param {string} text @returns {P.Point[]} */
function pointsIn(text) {
  const [, x, z] = /^\[(\S+), \S+, (\S+)\]$/.exec(text)?.map(Number) ?? [];
  return Number.isFinite(x + z) ? [[x, z]] : [];
}

/** @param {CanvasRenderingContext2D} pen @param {P.RankedOption[]} options */
export function paintCandidates(pen, options) {
  const placed = options
    .filter(({ dropped }) => !dropped)
    .flatMap((option) => option.args.flatMap(pointsIn).map((point) => ({ option, point })));
  const best = Math.max(...placed.map(({ option }) => option.score));
  pen.lineWidth = 1.5;
  for (const { option, point } of placed) {
    const radius = LEAST_RADIUS + (MOST_RADIUS - LEAST_RADIUS) * (option.score / best);
    pen.beginPath();
    pen.arc(camera.left(point[0]), camera.top(point[1]), radius, 0, 2 * Math.PI);
    pen.fillStyle = pen.strokeStyle = color(optionColor(option.name));
    pen.globalAlpha = 0.3;
    pen.fill();
    pen.globalAlpha = 1;
    if (option.picked) pen.stroke();
  }
}
