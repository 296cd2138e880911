// The map with its tools and its legend.
/** @import * as P from "../protocol.js" */
import { prefer, preferences } from "../core/preferences.js";
import { changed, hasWorld, isLive, shownInfluence, state } from "../core/state.js";
import { refresh } from "../core/sync.js";
import { checkbox, emptyState, iconButton, message, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { tint } from "../ui/theme.js";
import { numberText } from "../ui/words.js";
import { camera } from "./camera.js";
import { fitMap, hoveredWall, mapSurface, pointer, toggleFollow, zoomMap } from "./canvas.js";
import { INFLUENCE_COLORS, influenceAt } from "./ground.js";
import { colorOf } from "./markers.js";
import { isRosterOpen, toggleRoster } from "./roster.js";
import { scene } from "./scene.js";
import { isOpen, whyFixed } from "./walls.js";

export const ZOOM_STEP = 1.4;
const MOST_IN_LEGEND = 8;

const LAYERS = /** @type {const} */ ([
  ["labels", "Names"],
  ["sensors", "Sensors"],
  ["everySensor", "Sensors of every agent"],
  ["targets", "Targets"],
  ["paths", "Paths"],
  ["level", "Level"],
  ["grid", "Grid"],
  ["colorByType", "Colour by type, not action"],
  ["zDown", "Z runs down the screen"],
]);

/** @param {string} layer @param {string} label */
function layerLabel(layer, label) {
  return layer === "zDown" && state.project?.up === "z" ? label.replace("Z", "Y") : label;
}

function tools() {
  const maps = state.project?.maps ?? [];
  /** @param {string} name */
  const showInfluence = (name) => {
    changed({ influence: name });
    refresh();
  };
  return h(
    "div.map-tools.floating",
    { role: "toolbar", "aria-label": "Map" },
    hasWorld() &&
      maps.length > 0 &&
      select(
        "Influence map",
        [["", "No influence map"], ...maps],
        shownInfluence() ?? "",
        showInfluence,
        state.moment === null ? {} : { disabled: true, title: "Influence maps are not recorded" },
      ),
    iconButton("list", "Entities and variables", toggleRoster, { "aria-pressed": isRosterOpen() }),
    iconButton("layers", "Layers", () => {}, { popovertarget: "layers" }),
    iconButton("follow", "Follow the chosen entity", toggleFollow, {
      keys: "C",
      "aria-pressed": camera.mode === "follow",
    }),
    iconButton("fit", "Fit everything", fitMap, {
      keys: "F",
      "aria-pressed": camera.mode === "fit",
    }),
    iconButton("minus", "Zoom out", () => zoomMap(1 / ZOOM_STEP), { keys: "-" }),
    iconButton("plus", "Zoom in", () => zoomMap(ZOOM_STEP), { keys: "+" }),
    h(
      "div.menu.floating",
      { id: "layers", popover: "auto" },
      LAYERS.map(([layer, label]) =>
        checkbox(layerLabel(layer, label), preferences[layer], (on) => prefer({ [layer]: on })),
      ),
    ),
  );
}

/** What the agents' colours stand for, and how many have each. */
function legend() {
  /** @type {Map<string, {ink: string, count: number}>} */
  const groups = new Map();
  for (const index of scene.roster.ids.keys()) {
    const type = scene.typeOf(index);
    if (type === null) continue;
    const name = preferences.colorByType ? type : (scene.actionOf(index) ?? "no action");
    const group = groups.get(name) ?? { ink: colorOf(index), count: 0 };
    group.count++;
    groups.set(name, group);
  }
  const [shown, total] = [scene.roster.ids.length, scene.frame?.total ?? 0];
  const largest = [...groups].sort(([, a], [, b]) => b.count - a.count).slice(0, MOST_IN_LEGEND);
  const items = largest
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, { ink, count }]) =>
      h(
        "li",
        { key: name },
        h("span.dot", { style: tint(ink) }),
        name,
        h("span.figure", null, count),
      ),
    );
  return (
    items.length > 0 &&
    h(
      "ul.legend.floating",
      { "aria-label": "What agents are doing" },
      items,
      shown < total && h("li.aside", null, `of ${shown} entities in ${total}`),
    )
  );
}

/** @param {P.InfluenceMap} map */
function influenceScale(map) {
  const style = {
    "--low": map.low < 0 ? `var(--${INFLUENCE_COLORS.below})` : "transparent",
    "--high": map.high > 0 ? `var(--${INFLUENCE_COLORS.above})` : "transparent",
  };
  const value = pointer && influenceAt(map, camera.ground(...pointer));
  return h(
    "div.influence-scale.floating",
    { role: "group", "aria-label": `Scale of ${map.name}` },
    h("strong", null, map.name),
    value !== null && h("span.figure", null, `${numberText(value)} here`),
    numberText(map.low),
    h("span.ramp", { style }),
    numberText(map.high),
  );
}

const OVER = { sight: "", ways: ", so agents see over it", nothing: ", so agents step over it" };

/** @param {number} index */
function wallFacts(index) {
  const wall = /** @type {P.Level} */ (state.level).walls[index];
  const open = isOpen(index);
  const door = open === null ? "A door" : open ? "An open door" : "A shut door";
  const fixed = whyFixed(wall);
  const advice = fixed ? `It cannot be moved: ${fixed}.` : "Drag it or an end. Alt moves it alone.";
  return [
    `${wall.label.replace(/^t/, "T")} is ${numberText(wall.height)} high${OVER[wall.blocks]}.`,
    wall.while.length > 0 && `${door}: it stands while \`${wall.while.join(" and ")}\`.`,
    `${wall.place.file}:${wall.place.line} · ${advice}`,
  ];
}

/** What is under the pointer, and whether it can be dragged. */
function wallNote() {
  const hit = hoveredWall();
  if (!hit) return null;
  const lines =
    hit === "mesh"
      ? ["This is part of the level's mesh.", "It cannot be moved here: change its .obj file."]
      : wallFacts(hit.index).filter((line) => line !== false);
  return h(
    "div.wall-note.floating",
    { role: "note", "aria-label": "Under the pointer" },
    lines.map((line, at) => h(at === lines.length - 1 ? "p.advice" : "p", null, message(line))),
  );
}

function vacancy() {
  if (!scene.frame || scene.frame.total > 0) return null;
  if (state.moment !== null || state.project?.mode === "trace") {
    return emptyState("clock", "No positions were recorded for this moment");
  }
  if (state.project?.mode === "game") return emptyState("map", "The game's world is empty");
  if (state.status?.error)
    return emptyState("error", "There is no world", message(state.status.error));
  const advice = state.project?.scenarios.length
    ? "Choose a scenario at the top."
    : "Add a `scenarios:` entry that spawns an agent, and save the file.";
  return emptyState("map", "Nobody is here", message(advice));
}

function invitation() {
  const waits = state.status?.time === 0 && !state.status.playing && Boolean(scene.frame?.total);
  return (
    waits &&
    isLive() &&
    h(
      "p.invitation.floating",
      null,
      "Press ",
      h("kbd", null, "Space"),
      " to play, or drag anything.",
    )
  );
}

export function mapView() {
  const map = scene.frame?.map;
  return h(
    "div.map",
    null,
    mapSurface.element,
    vacancy(),
    h("div.map-top", null, tools(), invitation() || legend()),
    map && influenceScale(map),
    wallNote(),
  );
}
