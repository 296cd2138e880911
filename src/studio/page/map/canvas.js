// The map's picture, and what the pointer and the keys do on it.
/** @import * as P from "../protocol.js" */
import { preferences } from "../core/preferences.js";
import { changed, isLive, state } from "../core/state.js";
import { choose, command } from "../core/world.js";
import { arrowOf, drag, wheelZoom } from "../ui/drag.js";
import { roundStep, snap } from "../ui/numbers.js";
import { beginPainting, Surface } from "../ui/surface.js";
import { color } from "../ui/theme.js";
import { camera } from "./camera.js";
import { paintCandidates } from "./candidates.js";
import { paintGrid, paintInfluence } from "./ground.js";
import { paintMemory, paintPaths, paintSensors, paintTargets, paintTrail } from "./intents.js";
import { paintLabels } from "./labels.js";
import { isOnMesh, paintFloor, paintHandles, paintWalls } from "./level.js";
import { entityAt, paintMarkers, paintRing, visibleEntities } from "./markers.js";
import { scene } from "./scene.js";
import { dragWall, heldWall, shownLevel, wallAt, whyFixed } from "./walls.js";

/** With more on the screen, only the chosen and the hovered get names and lines. */
const CROWD = 120;
/** With no more agents on the screen, each shows what it sees of a level. */
const FEW_WATCHERS = 12;
const KEY_PAN = 48;

export const mapSurface = new Surface("canvas", {
  class: "map-canvas",
  tabindex: "0",
  role: "application",
  "aria-label": "Map. Arrow keys pan it, and with Shift move the chosen entity.",
});

/** Where the pointer is on the map. @type {P.Point | null} */
export let pointer = null;

/** An entity comes before the wall that it stands by. */
export function hoveredWall() {
  if (heldWall) return heldWall;
  if (!pointer || scene.held || entityAt(pointer) >= 0) return null;
  return wallAt(pointer) ?? (isOnMesh(pointer) ? "mesh" : null);
}

/** @param {number} chosen */
function aimCamera(chosen) {
  camera.width = mapSurface.width;
  camera.height = mapSurface.height;
  if (scene.held) return;
  const level = shownLevel();
  if (level && camera.mode === "fit") scene.include(level.bounds);
  if (camera.mode === "fit" && scene.bounds) camera.fit(scene.bounds);
  if (camera.mode === "follow" && chosen >= 0)
    [camera.x, camera.z] = [scene.x[chosen], scene.z[chosen]];
}

/** @param {boolean} stale Whether it must be drawn even if nothing on it has moved. */
export function paintMap(stale) {
  const moved = scene.advance();
  if (!mapSurface.isShown || !(stale || moved)) return;
  const chosen = scene.indexOf(state.chosen);
  aimCamera(chosen);
  const hovered = pointer ? entityAt(pointer) : -1;
  const visible = visibleEntities();
  const singled = [chosen, hovered].filter((index) => index >= 0);
  const few = visible.length <= CROWD ? visible : [];
  const detailed = [...new Set([...few, ...singled])];

  const pen = beginPainting(mapSurface, color("ground"));
  paintFloor(pen);
  if (preferences.grid) paintGrid(pen);
  if (scene.frame?.map) paintInfluence(pen, scene.frame.map);
  if (preferences.sensors) {
    const inFull = preferences.everySensor ? detailed : singled;
    const agents = few.filter((index) => scene.typeOf(index) !== null);
    for (const index of agents.length <= FEW_WATCHERS ? agents : []) {
      if (!inFull.includes(index)) paintSensors(pen, index, false, true);
    }
    for (const index of inFull) paintSensors(pen, index, index === chosen, false);
    paintMemory(pen, state.mind?.memory ?? []);
  }
  paintWalls(pen);
  if (preferences.paths && chosen >= 0 && state.moment === null) paintTrail(pen, chosen);
  if (preferences.paths) paintPaths(pen, detailed, chosen);
  if (preferences.targets) {
    paintCandidates(pen, state.mind?.options ?? []);
    paintTargets(pen, detailed, chosen);
  }
  const hit = hoveredWall();
  const wall = hit && hit !== "mesh" ? shownLevel()?.walls[hit.index] : null;
  const canDrag = Boolean(wall && !whyFixed(wall));
  if (hit && hit !== "mesh") paintHandles(pen, hit, canDrag);
  paintMarkers(pen, visible);
  if (hovered >= 0) paintRing(pen, hovered, "line-strong");
  if (chosen >= 0) paintRing(pen, chosen, "text");
  paintLabels(pen, singled, preferences.labels ? few : []);
  mapSurface.element.classList.toggle("over-entity", hovered >= 0);
  mapSurface.element.classList.toggle("over-wall", canDrag);
}

export function fitMap() {
  scene.bounds = scene.frame?.bounds ?? null;
  camera.mode = "fit";
  changed();
}

export function toggleFollow() {
  camera.mode = camera.mode === "follow" ? "stay" : "follow";
  changed();
}

/** @param {number} factor @param {P.Point} [pixel] */
export function zoomMap(factor, pixel) {
  camera.zoom(factor, pixel);
  changed();
}

/** As round as a pixel allows. @param {P.Point} point @returns {P.Point} */
function rounded([x, z]) {
  const step = roundStep(1 / camera.scale);
  return [snap(x, step), snap(z, step)];
}

/**
 * A click chooses. A drag does not, so as to show how the chosen agent takes another's move.
 * @param {PointerEvent} down @param {P.Id} id @param {() => void} onclick
 */
function carry(down, id, onclick) {
  let sending = false;
  const send = () => scene.held && command({ command: "move", id, to: scene.held.at });
  drag(down, {
    async move(event) {
      camera.mode = "stay";
      scene.held = { id, at: rounded(camera.ground(...mapSurface.locate(event))) };
      if (sending) return;
      sending = true;
      await send();
      sending = false;
    },
    async end(moved) {
      if (!moved) return onclick();
      await send();
      scene.release();
    },
  });
}

/** @param {PointerEvent} down @param {() => void} onclick */
function pan(down, onclick) {
  let last = down;
  drag(down, {
    move(event) {
      camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
    end: (moved) => moved || onclick(),
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const arrow = arrowOf(event);
  if (!arrow) return;
  event.preventDefault();
  const index = scene.indexOf(state.chosen);
  if (!event.shiftKey) {
    camera.pan(-arrow[0] * KEY_PAN, arrow[1] * KEY_PAN);
    changed();
  } else if (state.chosen && index >= 0 && isLive()) {
    const step = roundStep(10 / camera.scale);
    const to = rounded([
      scene.x[index] + arrow[0] * step,
      scene.z[index] - Math.sign(camera.zScale) * arrow[1] * step,
    ]);
    command({ command: "move", id: state.chosen, to });
  }
}

const { element } = mapSurface;
element.addEventListener("keydown", onKey);
element.addEventListener("pointerdown", (event) => {
  const index = entityAt(mapSurface.locate(event));
  const id = scene.roster.ids[index] ?? null;
  const label = scene.roster.labels[index] ?? null;
  const hit = id ? null : wallAt(mapSurface.locate(event));
  if (id && isLive()) carry(event, id, () => choose(id, label));
  else if (hit && !whyFixed(hit.wall)) dragWall(event, hit, (at) => mapSurface.locate(at));
  else pan(event, () => id && choose(id, label));
});
element.addEventListener("pointermove", (event) => {
  pointer = mapSurface.locate(event);
  if (!state.status?.playing || shownLevel()) changed();
});
element.addEventListener("pointerleave", () => {
  pointer = null;
  changed();
});
element.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoomMap(wheelZoom(event), mapSurface.locate(event));
  },
  { passive: false },
);
