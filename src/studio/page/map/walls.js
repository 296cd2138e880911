// A level's walls: where they are, which is under the pointer, and dragging them.
/** @import * as P from "../protocol.js" */
import { set, valueOf } from "../core/edits.js";
import { preferences } from "../core/preferences.js";
import { canEdit, changed, isPast, state } from "../core/state.js";
import { drag } from "../ui/drag.js";
import { clamp, mix, roundStep, snap } from "../ui/numbers.js";
import { camera } from "./camera.js";
import { scene } from "./scene.js";

/** In pixels. */
const SLACK = 4;
const END_REACH = 8;
const LEAST_STEP = 3;

/** In the level's units. */
const ROUNDING = 1e-3;

const ENDS = /** @type {const} */ (["from", "to"]);

/** A wall, and the ends that a drag would move. @typedef {{index: number, wall: P.Wall, ends: (keyof P.WallEnds)[]}} Hit */

/** The one in the user's hand. @type {Hit | null} */
export let heldWall = null;

export function shownLevel() {
  const { level } = state;
  return preferences.level && level?.name === scene.frame?.level?.name ? level : null;
}

/** Null if that is not known. @param {number} index */
export function isOpen(index) {
  return scene.frame?.level?.open?.includes(index) ?? null;
}

/** @param {P.Wall} wall */
export function whyFixed(wall) {
  if (wall.locked) return wall.locked;
  if (isPast()) return "the past is on show";
  return canEdit() ? null : "the studio does not answer";
}

/** Of the ground's second axis, in a point as it is written. */
function depthIndex() {
  return state.project?.up === "z" ? 1 : 2;
}

/** @param {number[]} written @returns {P.Point} */
function onGround(written) {
  return [written[0], written[depthIndex()]];
}

/** @param {number[]} written Without a height, it is 0. */
function heightOf(written) {
  return written[3 - depthIndex()] ?? 0;
}

/** With the user's changes, which the server may not have yet. @param {P.Wall} wall @returns {Record<keyof P.WallEnds, P.Point>} */
export function endsOf(wall) {
  if (!wall.ends) return wall;
  const { from, to } = valueOf(wall.ends);
  return { from: onGround(from), to: onGround(to) };
}

/** @param {P.Point} a @param {P.Point} b */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {P.Point} point @param {P.Point} from @param {P.Point} to */
function shareAlong(point, from, to) {
  const [x, z] = [to[0] - from[0], to[1] - from[1]];
  const along = ((point[0] - from[0]) * x + (point[1] - from[1]) * z) / (x * x + z * z || 1);
  return clamp(along, 0, 1);
}

/** @param {P.Point} point @param {P.Point} from @param {P.Point} to */
export function distanceToLine(point, from, to) {
  const share = shareAlong(point, from, to);
  return distance(point, [mix(from[0], to[0], share), mix(from[1], to[1], share)]);
}

/** @param {P.Point} pixel @returns {Hit | null} */
export function wallAt(pixel) {
  const point = camera.ground(...pixel);
  /** @type {Hit | null} */
  let hit = null;
  let least = Infinity;
  for (const [index, wall] of shownLevel()?.walls.entries() ?? []) {
    const at = endsOf(wall);
    const gap = distanceToLine(point, at.from, at.to);
    // A short wall keeps a middle to be taken by.
    const reach = Math.min(END_REACH / camera.scale, distance(at.from, at.to) / 3);
    const end = ENDS.find((name) => distance(point, at[name]) <= reach);
    if (gap >= least || (!end && gap > wall.thickness / 2 + SLACK / camera.scale)) continue;
    least = gap;
    hit = { index, wall, ends: end ? [end] : [...ENDS] };
  }
  return hit;
}

/** How much of a drag an end follows: all at a corner, and its share where it abuts the hit's side. @param {Hit} hit @param {P.WallEnds} held @param {number[]} end */
function pullOn(hit, held, end) {
  const [first, last] = ENDS.map((name) => Number(hit.ends.includes(name)));
  const [from, to, point] = [held.from, held.to, end].map(onGround);
  const share = shareAlong(point, from, to);
  const rise = heightOf(end) - mix(heightOf(held.from), heightOf(held.to), share);
  const gap = Math.hypot(distanceToLine(point, from, to), rise);
  return gap <= hit.wall.thickness / 2 + ROUNDING ? mix(first, last, share) : 0;
}

/** The walls that meet the hit, so that corners and junctions stay shut. @param {Hit} hit @param {boolean} isAlone */
function endsThatMove(hit, isAlone) {
  if (!hit.wall.ends) return [];
  const held = valueOf(hit.wall.ends);
  return (isAlone ? [hit.wall] : (state.level?.walls ?? [])).flatMap(({ ends: setting }) => {
    if (!setting) return [];
    const start = valueOf(setting);
    const pulls = ENDS.map((end) => pullOn(hit, held, start[end]));
    return pulls.some(Boolean) ? { setting, start, pulls } : [];
  });
}

/** @param {P.WallEnds} start @param {number[]} pulls One for each end. @param {P.Point} by */
function shifted(start, pulls, [x, z]) {
  const depth = depthIndex();
  const value = { ...start };
  for (const [at, end] of ENDS.entries()) {
    value[end] = start[end].map((part, axis) => {
      const change = pulls[at] * (axis === 0 ? x : axis === depth ? z : 0);
      return change ? Number((part + change).toFixed(pulls[at] === 1 ? 6 : 3)) : part;
    });
  }
  return value;
}

/** It goes by round steps, so that round numbers stay so. @param {PointerEvent} down @param {Hit} hit @param {(event: PointerEvent) => P.Point} locate */
export function dragWall(down, hit, locate) {
  const origin = camera.ground(...locate(down));
  const moving = endsThatMove(hit, down.altKey);
  const gesture = Symbol();
  let last = "0,0";
  drag(down, {
    move(event) {
      camera.mode = "stay";
      heldWall = hit;
      const [x, z] = camera.ground(...locate(event));
      const step = roundStep(LEAST_STEP / camera.scale);
      /** @type {P.Point} */
      const by = [snap(x - origin[0], step), snap(z - origin[1], step)];
      const values = moving.map(({ start, pulls }) => shifted(start, pulls, by));
      const hasLength = values.every(({ from, to }) => distance(onGround(from), onGround(to)) > 0);
      if (!hasLength || by.join() === last) return;
      last = by.join();
      for (const [at, { setting, start }] of moving.entries()) {
        set(setting, values[at], gesture, start);
      }
    },
    end() {
      heldWall = null;
      changed();
    },
  });
}
