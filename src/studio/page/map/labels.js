// Names beside the entities, as many as fit without covering each other.
import { fitted } from "../ui/surface.js";
import { color, font } from "../ui/theme.js";
import { camera } from "./camera.js";
import { markerRadius } from "./markers.js";
import { scene } from "./scene.js";

const LINE = 13;
const MOST_WIDTH = 160;

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  const across = a.left < b.left + b.width && b.left < a.left + a.width;
  return across && a.top < b.top + b.height && b.top < a.top + a.height;
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} left @param {number} top @param {string} ink */
function write(pen, text, left, top, ink) {
  pen.strokeText(text, left, top);
  pen.fillStyle = color(ink);
  pen.fillText(text, left, top);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} urgent Entities that are always named.
 * @param {number[]} others
 */
export function paintLabels(pen, urgent, others) {
  const radius = markerRadius();
  const agentsFirst = others.toSorted(
    (a, b) => Number(!scene.typeOf(a)) - Number(!scene.typeOf(b)),
  );
  /** @type {Box[]} */
  const taken = others.map((index) => ({
    left: camera.left(scene.x[index]) - radius,
    top: camera.top(scene.z[index]) - radius,
    width: 2 * radius,
    height: 2 * radius,
  }));

  pen.textAlign = "center";
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = color("ground");
  for (const index of new Set([...urgent, ...agentsFirst])) {
    const isAgent = scene.typeOf(index) !== null;
    pen.font = font(11, isAgent ? 600 : 400);
    const name = fitted(pen, scene.roster.labels[index], MOST_WIDTH);
    const action = fitted(pen, scene.actionOf(index) ?? "", MOST_WIDTH);
    const width = Math.max(pen.measureText(name).width, pen.measureText(action).width) + 4;
    const height = action ? 2 * LINE : LINE;
    const gap = urgent.includes(index) ? radius * 1.6 + 6 : radius + 4;
    const x = camera.left(scene.x[index]);
    const y = camera.top(scene.z[index]);
    const places = [
      [x - width / 2, y + gap],
      [x - width / 2, y - gap - height],
      [x + gap + 2, y - height / 2],
      [x - gap - 2 - width, y - height / 2],
    ].map(([left, top]) => ({ left, top, width, height }));
    const free = places.find((place) => !taken.some((other) => overlap(place, other)));
    const box = free ?? (urgent.includes(index) ? places[0] : null);
    if (!box) continue;
    taken.push(box);
    write(pen, name, box.left + width / 2, box.top + LINE - 3, isAgent ? "text" : "muted");
    pen.font = font(11);
    if (action) write(pen, action, box.left + width / 2, box.top + 2 * LINE - 3, "muted");
  }
}
