// The list of entities. Only the rows that are scrolled into view exist.
import { changed, state } from "../core/state.js";
import { choose } from "../core/world.js";
import { searchField } from "../ui/controls.js";
import { classes, h, render } from "../ui/dom.js";
import { arrowOf } from "../ui/drag.js";
import { clamp } from "../ui/numbers.js";
import { Surface } from "../ui/surface.js";
import { tint } from "../ui/theme.js";
import { colorOf } from "./markers.js";
import { scene } from "./scene.js";

const ROW = 26;

const list = new Surface("div", {
  class: "roster",
  role: "listbox",
  tabindex: "0",
  "aria-label": "Entities",
});
let filter = "";
let scrolled = 0;
/** The choice that the list last scrolled to. @type {number | null} */
let revealed = null;

/** The entities that fit the filter, agents first. */
function listed() {
  const wanted = filter.trim().toLowerCase();
  const fitting = [...scene.roster.ids.keys()].filter((index) => {
    if (!wanted) return true;
    const { type, tags } = scene.kindOf(index);
    const words = [scene.roster.labels[index], type, scene.actionOf(index), ...tags];
    return words.some((word) => word?.toLowerCase().includes(wanted));
  });
  return [...fitting.filter((i) => scene.typeOf(i)), ...fitting.filter((i) => !scene.typeOf(i))];
}

/** @param {number} index */
function chooseAt(index) {
  choose(scene.roster.ids[index], scene.roster.labels[index]);
}

/** @param {number} direction @param {number[]} [among] The listed agents, unless it is given. */
export function chooseNeighbor(direction, among = listed().filter((index) => scene.typeOf(index))) {
  const at = among.indexOf(scene.indexOf(state.chosen));
  if (among.length > 0)
    chooseAt(among[at < 0 ? 0 : (at + direction + among.length) % among.length]);
}

export function findEntity() {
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

/** @param {number} index @param {number} position @param {number} count */
function row(index, position, count) {
  const id = scene.roster.ids[index];
  const { type, tags } = scene.kindOf(index);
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
      onclick: () => chooseAt(index),
    },
    h("span.dot", { class: classes({ thing: !type }), style: tint(colorOf(index)) }),
    h("span.name", null, scene.roster.labels[index]),
    h("span.aside", null, type ? (scene.actionOf(index) ?? type) : tags.join(", ")),
  );
}

/** @param {number[]} indices */
function fillList(indices) {
  const position = indices.indexOf(scene.indexOf(state.chosen));
  if (revealed !== state.chosen && position >= 0 && list.isShown) {
    revealed = state.chosen;
    scrolled = clamp(scrolled, (position + 1) * ROW - list.height, position * ROW);
    list.element.scrollTop = scrolled;
  }
  const first = Math.max(Math.min(Math.floor(scrolled / ROW), indices.length) - 2, 0);
  const rows = indices
    .slice(first, first + Math.ceil(list.height / ROW) + 4)
    .map((index, at) => row(index, first + at, indices.length));
  list.element.setAttribute("aria-activedescendant", position >= 0 ? `entity-${state.chosen}` : "");
  render(
    list.element,
    h("div.rows", { role: "none", style: { height: `${indices.length * ROW}px` } }, rows),
  );
}

export function rosterPane() {
  // An element loses its scrolling while it is out of the document.
  if (!list.element.isConnected) [scrolled, revealed] = [0, null];
  const indices = listed();
  fillList(indices);
  const total = scene.frame?.total ?? 0;
  const count = indices.length < total ? `${indices.length} of ${total}` : total;
  const onfilter = (/** @type {string} */ text) => {
    filter = text;
    list.element.scrollTop = scrolled = 0;
    changed();
  };
  return h(
    "section.pane.entities",
    null,
    h("header", null, h("h2", null, "Entities"), h("span.figure", null, count)),
    searchField("Find by name, tag or action", filter, onfilter),
    filter && indices.length === 0 && h("p.hint", null, "Nothing matches."),
    list.element,
  );
}
