// The list of entities. Only the rows that are scrolled into view exist.
/** @import * as P from "../protocol.js" */
import { prefer, preferences } from "../core/preferences.js";
import { changed, isPast, state } from "../core/state.js";
import { refresh } from "../core/sync.js";
import { choose } from "../core/world.js";
import { searchField } from "../ui/controls.js";
import { classes, h, render } from "../ui/dom.js";
import { arrowOf } from "../ui/drag.js";
import { clamp } from "../ui/numbers.js";
import { Surface } from "../ui/surface.js";
import { tint } from "../ui/theme.js";
import { colorFor } from "./markers.js";
import { scene } from "./scene.js";

const ROW = 26;

const narrow = matchMedia("(width < 1100px)");
narrow.addEventListener("change", () => changed());

const list = new Surface("div", {
  class: "roster",
  role: "listbox",
  tabindex: "0",
  "aria-label": "Entities",
});
let scrolled = 0;
/** The choice that the list last scrolled to. @type {number | null} */
let revealed = null;

/** @typedef {{id: P.Id, label: string, type: string | null, tags: string[], action: string | null}} Listed */

/** @param {P.Roster} roster @param {(index: number) => string | null} actionOf @returns {Listed[]} */
function entitiesIn({ ids, labels, kind, kinds }, actionOf) {
  return ids.map((id, at) => ({ id, label: labels[at], ...kinds[kind[at]], action: actionOf(at) }));
}

/** The entities that fit the search, agents first. */
function listed() {
  const { matches } = state;
  const wanted = state.search.trim().toLowerCase();
  const entities = matches
    ? entitiesIn(matches.roster, (at) => matches.actions[matches.action[at]] ?? null)
    : entitiesIn(scene.roster, (at) => scene.actionOf(at));
  const fitting = entities.filter(
    ({ label, type, action, tags }) =>
      !wanted ||
      [label, type, action, ...tags].some((word) => word?.toLowerCase().includes(wanted)),
  );
  return [...fitting.filter(({ type }) => type), ...fitting.filter(({ type }) => !type)];
}

/** @param {number} direction @param {Listed[]} [among] The listed agents, unless it is given. */
export function chooseNeighbor(direction, among = listed().filter(({ type }) => type)) {
  const at = among.findIndex(({ id }) => id === state.chosen);
  const next = among.at(at < 0 ? 0 : (at + direction) % among.length);
  if (next) choose(next.id, next.label);
}

export function isRosterOpen() {
  return preferences.roster ?? !narrow.matches;
}

export function toggleRoster() {
  prefer({ roster: !isRosterOpen() });
}

export function findEntity() {
  if (!isRosterOpen()) toggleRoster();
  changed({ view: "map" });
  // The field exists once the view has been drawn.
  requestAnimationFrame(() => list.element.parentElement?.querySelector("input")?.select());
}

list.element.addEventListener("scroll", () => {
  scrolled = list.element.scrollTop;
  changed();
});
list.element.addEventListener("keydown", (event) => {
  const up = arrowOf(event)?.[1];
  if (!up) return;
  event.preventDefault();
  chooseNeighbor(-up, listed());
});

/** @param {Listed} entity @param {number} position @param {number} count */
function row(entity, position, count) {
  const { id, label, type, tags, action } = entity;
  return h(
    "div.entity",
    {
      key: id,
      id: `entity-${id}`,
      role: "option",
      "aria-selected": id === state.chosen,
      "aria-posinset": position + 1,
      "aria-setsize": count,
      style: { top: `${position * ROW}px` },
      onclick: () => choose(id, label),
    },
    h("span.dot", { class: classes({ thing: !type }), style: tint(colorFor(entity, action)) }),
    h("span.name", null, label),
    h("span.aside", null, type ? (action ?? type) : tags.join(", ")),
  );
}

/** @param {Listed[]} entities */
function fillList(entities) {
  const position = entities.findIndex(({ id }) => id === state.chosen);
  if (revealed !== state.chosen && position >= 0 && list.isShown) {
    revealed = state.chosen;
    scrolled = clamp(scrolled, (position + 1) * ROW - list.height, position * ROW);
    list.element.scrollTop = scrolled;
  }
  const first = Math.max(Math.min(Math.floor(scrolled / ROW), entities.length) - 2, 0);
  const rows = entities
    .slice(first, first + Math.ceil(list.height / ROW) + 4)
    .map((entity, at) => row(entity, first + at, entities.length));
  list.element.setAttribute("aria-activedescendant", position >= 0 ? `entity-${state.chosen}` : "");
  render(
    list.element,
    h("div.rows", { role: "none", style: { height: `${entities.length * ROW}px` } }, rows),
  );
}

/** @param {number} count Of the listed entities. @param {number} total */
function searchHint(count, total) {
  const { matches, search } = state;
  if (!search.trim()) return null;
  const isSample = total > scene.roster.ids.length;
  if (isSample && isPast()) return "Only the recorded entities are searched.";
  if (isSample && matches?.text !== search.trim()) return count === 0 && "Searching…";
  if (matches && matches.total > count) return `The first ${count} of ${matches.total} matches.`;
  return count === 0 && "Nothing matches.";
}

export function rosterPane() {
  // An element loses its scrolling while it is out of the document.
  if (!list.element.isConnected) [scrolled, revealed] = [0, null];
  const entities = listed();
  fillList(entities);
  const total = scene.frame?.total ?? 0;
  const count = entities.length < total ? `${entities.length} of ${total}` : total;
  const onfilter = (/** @type {string} */ text) => {
    list.element.scrollTop = scrolled = 0;
    changed({ search: text });
    refresh();
  };
  const hint = searchHint(entities.length, total);
  return h(
    "section.pane.entities",
    null,
    h("header", null, h("h2", null, "Entities"), h("span.figure", null, count)),
    searchField("Find by name, tag or action", state.search, onfilter),
    hint && h("p.hint", null, hint),
    list.element,
  );
}
