// Draws a level: its floor or mesh under all else, and its walls over what agents see.
/** @import * as P from "../protocol.js" */
/** @import { Hit } from "./walls.js" */
import { color } from "../ui/theme.js";
import { camera } from "./camera.js";
import { scene } from "./scene.js";
import { distanceToLine, endsOf, shownLevel } from "./walls.js";

/** In pixels. */
const LEAST_THICKNESS = 2.5;
const HANDLE = 4.5;
const MESH_SLACK = 4;

/** A wall up to this thick is drawn a little too long, which closes its corners. */
const THIN = 0.25;
const OPACITY_A_BAND = 0.06;

/** @type {WeakMap<number[], Path2D>} */
const paths = new WeakMap();

/** In the world's units. @param {number[]} corners */
function pathOf(corners) {
  let path = paths.get(corners);
  if (path) return path;
  paths.set(corners, (path = new Path2D()));
  for (let at = 0; at < corners.length; at += 6) {
    // Closing each would take time that grows with the whole path.
    path.moveTo(corners[at], corners[at + 1]);
    for (const next of [at + 2, at + 4, at]) path.lineTo(corners[next], corners[next + 1]);
  }
  return path;
}

/** @param {CanvasRenderingContext2D} pen @param {() => void} paint */
function inWorldUnits(pen, paint) {
  pen.save();
  pen.transform(camera.scale, 0, 0, camera.zScale, camera.left(0), camera.top(0));
  paint();
  pen.restore();
}

/** The higher the ground, the more it has of the walls' colour. @param {CanvasRenderingContext2D} pen @param {P.Mesh} mesh */
function paintGround(pen, { ground }) {
  // The fills hide all of these lines but the outline.
  pen.strokeStyle = color("line-strong");
  pen.lineWidth = 2.5 / camera.scale;
  pen.lineJoin = "bevel";
  for (const corners of ground) pen.stroke(pathOf(corners));
  for (const [band, corners] of ground.entries()) {
    pen.globalAlpha = 1;
    pen.fillStyle = color("floor");
    pen.fill(pathOf(corners));
    pen.globalAlpha = OPACITY_A_BAND * band;
    pen.fillStyle = color("wall");
    if (band > 0) pen.fill(pathOf(corners));
  }
}

/** @param {CanvasRenderingContext2D} pen */
export function paintFloor(pen) {
  const level = shownLevel();
  if (!level) return;
  inWorldUnits(pen, () => {
    if (level.mesh) return paintGround(pen, level.mesh);
    const [width, depth] = level.size ?? [0, 0];
    const [x, z] = level.center;
    pen.fillStyle = color("floor");
    pen.strokeStyle = color("line-strong");
    pen.lineWidth = 1.5 / camera.scale;
    pen.fillRect(x - width / 2, z - depth / 2, width, depth);
    pen.strokeRect(x - width / 2, z - depth / 2, width, depth);
  });
}

/** @param {CanvasRenderingContext2D} pen @param {P.Mesh} mesh */
function paintSteepFaces(pen, { steep }) {
  pen.fillStyle = pen.strokeStyle = color("wall");
  pen.lineWidth = 1.5 / camera.scale;
  pen.lineJoin = "bevel";
  pen.stroke(pathOf(steep));
  pen.globalAlpha = 0.3;
  pen.fill(pathOf(steep));
}

/** @param {P.Wall} wall */
function pixelsOf(wall) {
  const { from, to } = endsOf(wall);
  return [from, to].map(([x, z]) => /** @type {P.Point} */ ([camera.left(x), camera.top(z)]));
}

/** @param {CanvasRenderingContext2D} pen @param {P.Wall} wall @param {number} [more] Pixels of width. */
function strokeWall(pen, wall, more = 0) {
  const [from, to] = pixelsOf(wall);
  pen.lineWidth = Math.max(wall.thickness * camera.scale, LEAST_THICKNESS) + more;
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
}

/** An open door is dotted, and one of which that is not known is pale. @param {CanvasRenderingContext2D} pen */
export function paintWalls(pen) {
  const level = shownLevel();
  if (!level) return;
  const { mesh, walls } = level;
  if (mesh) inWorldUnits(pen, () => paintSteepFaces(pen, mesh));
  const open = scene.frame?.level?.open && new Set(scene.frame.level.open);
  pen.save();
  for (const [index, wall] of walls.entries()) {
    const isDoor = wall.while.length > 0;
    pen.strokeStyle = color(isDoor ? "door" : wall.blocks === "sight" ? "wall" : "low-wall");
    pen.globalAlpha = (isDoor && !open) || wall.blocks === "nothing" ? 0.5 : 1;
    pen.lineCap = !isDoor && wall.thickness <= THIN ? "square" : "butt";
    pen.setLineDash(open?.has(index) ? [2, 4] : []);
    strokeWall(pen, wall);
  }
  pen.restore();
}

/** Lights a wall, and the ends that a drag would move. @param {CanvasRenderingContext2D} pen @param {Hit} hit @param {boolean} canDrag */
export function paintHandles(pen, { index, ends }, canDrag) {
  const wall = shownLevel()?.walls[index];
  if (!wall) return;
  pen.strokeStyle = color(canDrag ? "accent" : "faint");
  pen.globalAlpha = 0.35;
  strokeWall(pen, wall, 6);
  pen.globalAlpha = 1;
  if (!canDrag) return;
  pen.lineWidth = 1.5;
  for (const [at, [x, y]] of pixelsOf(wall).entries()) {
    pen.fillStyle = color(ends.includes(at ? "to" : "from") ? "accent" : "panel");
    pen.beginPath();
    pen.arc(x, y, HANDLE, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
}

/** Whether it is on an edge of a face that is drawn as a wall. @param {P.Point} pixel */
export function isOnMesh(pixel) {
  const steep = shownLevel()?.mesh?.steep ?? [];
  const point = camera.ground(...pixel);
  for (let at = 0; at < steep.length; at += 2) {
    const next = at % 6 === 4 ? at - 4 : at + 2;
    const gap = distanceToLine(point, [steep[at], steep[at + 1]], [steep[next], steep[next + 1]]);
    if (gap * camera.scale <= MESH_SLACK) return true;
  }
  return false;
}
