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

/** Below an entity, above it, and to each side. @param {number} index @param {number} gap @param {number} width @param {number} height @returns {Box[]} */
function placesAround(index, gap, width, height) {
  const x = camera.left(scene.x[index]);
  const y = camera.top(scene.z[index]);
  return [
    [x - width / 2, y + gap],
    [x - width / 2, y - gap - height],
    [x + gap + 2, y - height / 2],
    [x - gap - 2 - width, y - height / 2],
  ].map(([left, top]) => ({ left, top, width, height }));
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
    const gap = urgent.includes(index) ? radius * 1.6 + 6 : radius + 4;
    /** @param {string[]} lines */
    const placesFor = (...lines) => {
      const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 4;
      return placesAround(index, gap, width, lines.length * LINE);
    };
    // Where both lines do not fit, the name alone may.
    const places = [...(action ? placesFor(name, action) : []), ...placesFor(name)];
    const free = places.find((place) => !taken.some((other) => overlap(place, other)));
    const box = free ?? (urgent.includes(index) ? places[0] : null);
    if (!box) continue;
    taken.push(box);
    const middle = box.left + box.width / 2;
    write(pen, name, middle, box.top + LINE - 3, isAgent ? "text" : "muted");
    pen.font = font(11);
    if (box.height > LINE) write(pen, action, middle, box.top + 2 * LINE - 3, "muted");
  }
}
