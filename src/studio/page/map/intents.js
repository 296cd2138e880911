// What agents sense and are after: ranges, memories, targets and paths.
/** @import * as P from "../protocol.js" */
import { isPast, sensorsOfMind, state } from "../core/state.js";
import { color, font } from "../ui/theme.js";
import { camera } from "./camera.js";
import { colorOf, markerRadius } from "./markers.js";
import { scene } from "./scene.js";

/** In pixels. */
const LEAST_NAMED_REACH = 56;
const DEGREE = Math.PI / 180;
const TRAIL_LENGTH = 48;

/** @param {number} index @returns {P.Point} */
function pixelOf(index) {
  return [camera.left(scene.x[index]), camera.top(scene.z[index])];
}

/** `edge` is where walls end its view, as x and z of each point. @typedef {P.Sensor & {edge?: number[]}} Sensor */

/** @param {number} index @returns {Sensor[]} */
function sensorsOf(index) {
  const sensors = state.types.get(scene.typeOf(index) ?? "")?.sensors ?? [];
  /** @param {P.Sensor} sensor @param {number} at */
  const withEdge = (sensor, at) => {
    const edge = scene.frame?.sights?.find(([agent, nth]) => agent === index && nth === at);
    return { ...sensor, edge: edge?.slice(2) };
  };
  if (isPast() && state.mind?.id === scene.roster.ids[index]) {
    return sensorsOfMind(state.mind).map(withEdge);
  }
  return sensors.flatMap((sensor, at) => {
    const seen = withEdge(sensor, at);
    if (!sensor.varies) return seen;
    // Of the past, only those of the chosen agent and those that walls cut are known.
    const reach = scene.frame?.reaches?.find(([agent, nth]) => agent === index && nth === at);
    return reach ? { ...seen, radius: reach[2], fov: reach[3] } : [];
  });
}

/** Sensors of one reach are drawn as one, or their names and tints would pile up. @param {Sensor[]} sensors */
function byReach(sensors) {
  /** @type {Map<string, Sensor>} */
  const merged = new Map();
  for (const sensor of sensors) {
    const reach = JSON.stringify([sensor.radius, sensor.box, sensor.fov, sensor.occluded]);
    const other = merged.get(reach);
    merged.set(reach, other ? { ...sensor, name: `${other.name}, ${sensor.name}` } : sensor);
  }
  return merged.values();
}

/** Adds the outline of a sensor's reach, and gives a point on it. @param {CanvasRenderingContext2D} pen @param {number} index @param {P.Sensor} sensor @returns {P.Point | null} */
function traceSensor(pen, index, { radius, box, fov }) {
  const [x, y] = pixelOf(index);
  if (box) {
    const [width, height] = box.map((side) => side * camera.scale);
    pen.rect(x - width / 2, y - height / 2, width, height);
    return [x, y - height / 2];
  }
  const isCone = fov < 360;
  if (radius === null && !isCone) return null;
  const reach = radius === null ? Math.hypot(camera.width, camera.height) : radius * camera.scale;
  const ahead = isCone ? camera.angle(scene.frame?.heading[index] ?? 0) : -Math.PI / 2;
  if (isCone) pen.moveTo(x, y);
  pen.arc(x, y, reach, ahead - (fov / 2) * DEGREE, ahead + (fov / 2) * DEGREE);
  pen.closePath();
  return [x + reach * Math.cos(ahead), y + reach * Math.sin(ahead)];
}

/** The same for a view that walls cut, with its farthest point. @param {CanvasRenderingContext2D} pen @param {number} index @param {number} fov @param {number[]} edge */
function traceSight(pen, index, fov, edge) {
  const [x, y] = pixelOf(index);
  const ahead = fov < 360 ? camera.angle(scene.frame?.heading[index] ?? 0) : -Math.PI / 2;
  /** @type {P.Point | null} */
  let farthest = null;
  let most = -Infinity;
  if (fov < 360) pen.moveTo(x, y);
  for (let at = 0; at < edge.length; at += 2) {
    const [left, top] = [camera.left(edge[at]), camera.top(edge[at + 1])];
    // Of those that are as far, the one most ahead.
    const lead = (left - x) * Math.cos(ahead) + (top - y) * Math.sin(ahead);
    const worth = Math.hypot(left - x, top - y) + lead / 20;
    if (worth > most) [most, farthest] = [worth, [left, top]];
    pen.lineTo(left, top);
  }
  pen.closePath();
  return farthest;
}

/** @param {CanvasRenderingContext2D} pen @param {number} index @param {boolean} chosen @param {boolean} onlyCut Leaves out those that walls do not cut. */
export function paintSensors(pen, index, chosen, onlyCut) {
  pen.fillStyle = pen.strokeStyle = color(chosen ? "accent" : "faint");
  pen.lineWidth = 1;
  pen.font = font(10, 500);
  pen.textAlign = "center";
  for (const sensor of byReach(sensorsOf(index))) {
    if (onlyCut && !sensor.edge) continue;
    // Where it is not known what walls hide, a broken line shows how far it reaches at most.
    const isVague = sensor.occluded && !sensor.edge && Boolean(scene.frame?.level);
    pen.beginPath();
    const edge = sensor.edge
      ? traceSight(pen, index, sensor.fov, sensor.edge)
      : traceSensor(pen, index, sensor);
    pen.globalAlpha = chosen ? 0.5 : 0.3;
    pen.setLineDash(isVague ? [2, 4] : []);
    pen.stroke();
    pen.setLineDash([]);
    pen.globalAlpha = sensor.edge ? (chosen ? 0.13 : 0.07) : 0.035;
    if (sensor.edge || (chosen && edge && !isVague)) pen.fill();
    if (!chosen || !edge) continue;
    pen.globalAlpha = 1;
    const [x, y] = pixelOf(index);
    const hasRoom = Math.hypot(edge[0] - x, edge[1] - y) > LEAST_NAMED_REACH;
    if (hasRoom) pen.fillText(sensor.name, edge[0], edge[1] - 4);
  }
  pen.globalAlpha = 1;
}

/** A ring on what is sensed, and a broken one where something was last sensed. @param {CanvasRenderingContext2D} pen @param {P.Percept[]} memory */
export function paintMemory(pen, memory) {
  const radius = markerRadius() + 4;
  pen.strokeStyle = color("accent");
  pen.lineWidth = 1;
  pen.globalAlpha = 0.7;
  for (const { id, age, position } of memory) {
    const index = age > 0 ? -1 : scene.indexOf(id);
    const [x, y] =
      index >= 0 ? pixelOf(index) : [camera.left(position[0]), camera.top(position[1])];
    pen.setLineDash(age > 0 ? [3, 3] : []);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.stroke();
  }
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {number} index @param {boolean} chosen */
function takeInk(pen, index, chosen) {
  pen.fillStyle = pen.strokeStyle = color(colorOf(index));
  pen.globalAlpha = chosen ? 1 : 0.45;
  pen.lineWidth = chosen ? 1.75 : 1;
  pen.beginPath();
}

/** An arrow from an agent to the target of its action. @param {CanvasRenderingContext2D} pen @param {number[]} indices @param {number} chosen */
export function paintTargets(pen, indices, chosen) {
  const gap = markerRadius() + 5;
  for (const index of indices) {
    const target = scene.frame?.target[index] ?? -1;
    if (target < 0) continue;
    const [x0, y0] = pixelOf(index);
    const [x1, y1] = pixelOf(target);
    const length = Math.hypot(x1 - x0, y1 - y0) - gap;
    if (length < gap + 4) continue;
    takeInk(pen, index, index === chosen);
    pen.save();
    pen.translate(x0, y0);
    pen.rotate(Math.atan2(y1 - y0, x1 - x0));
    pen.moveTo(0, 0);
    pen.lineTo(length, 0);
    pen.moveTo(length - 6, -4);
    pen.lineTo(length, 0);
    pen.lineTo(length - 6, 4);
    pen.stroke();
    pen.restore();
  }
  pen.globalAlpha = 1;
}

/** A broken line from an agent to where it is going, round the walls of a level. @param {CanvasRenderingContext2D} pen @param {number[]} indices @param {number} chosen */
export function paintPaths(pen, indices, chosen) {
  const moves = scene.frame?.moves ?? [];
  const wanted = new Set(indices);
  const ways = scene.frame?.ways && new Map(scene.frame.ways.map((way) => [way[0], way]));
  pen.setLineDash([4, 4]);
  for (let at = 0; at < moves.length; at += 3) {
    const index = moves[at];
    if (!wanted.has(index)) continue;
    const x = camera.left(moves[at + 1]);
    const y = camera.top(moves[at + 2]);
    takeInk(pen, index, index === chosen);
    // From the far end, so that the dashes lie still on the ground.
    pen.moveTo(x, y);
    const way = ways?.get(index) ?? [];
    for (let corner = way.length - 2; corner > 0; corner -= 2) {
      pen.lineTo(camera.left(way[corner]), camera.top(way[corner + 1]));
    }
    if (!ways || way.length > 0) pen.lineTo(...pixelOf(index));
    pen.stroke();
    pen.fillRect(x - 2, y - 2, 4, 4);
  }
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

/** @type {{key: string, points: P.Point[]}} */
let trail = { key: "", points: [] };

/** Where the chosen entity has been seen to go. @param {CanvasRenderingContext2D} pen @param {number} index */
export function paintTrail(pen, index) {
  const key = `${state.status?.run} ${state.chosen}`;
  if (trail.key !== key || scene.held) trail = { key, points: [] };
  const { points } = trail;
  const [x, z] = [scene.x[index], scene.z[index]];
  const last = points.at(-1);
  if (!last || Math.hypot(x - last[0], z - last[1]) * camera.scale > 6) points.push([x, z]);
  if (points.length > TRAIL_LENGTH) points.shift();

  pen.strokeStyle = color("faint");
  pen.lineWidth = 2;
  points.forEach(([fromX, fromZ], at) => {
    const [toX, toZ] = points[at + 1] ?? [x, z];
    pen.globalAlpha = 0.4 * (1 - (points.length - at) / TRAIL_LENGTH);
    pen.beginPath();
    pen.moveTo(camera.left(fromX), camera.top(fromZ));
    pen.lineTo(camera.left(toX), camera.top(toZ));
    pen.stroke();
  });
  pen.globalAlpha = 1;
}
