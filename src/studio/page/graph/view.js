// The graph of an agent type: what reads and writes which variables.
/** @import { Call, Edge, Graph, GraphNode } from "./layout.js" */
import { changed, mindOfShownType, shownType, shownTypeName, state } from "../core/state.js";
import { typePane } from "../shell/types.js";
import { checkbox, emptyState, iconButton, optionMark, searchField } from "../ui/controls.js";
import { classes, h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { clamp, sum } from "../ui/numbers.js";
import { Surface } from "../ui/surface.js";
import { briefly, counted, scoreText } from "../ui/words.js";
import { nodeDetails, nodeTitle } from "./details.js";
import { graphOf, isWithin, LEADS, RELATIONS } from "./layout.js";

const PADDING = 24;
const HEADING = 40;
const LEAST_ROW = 34;
const LEAST_GAP = 40;
/** Pixels for a letter of a name, and for a node's icon and figure. */
const CHARACTER = 6.5;
const NODE_TRIM = 86;
/** Between edges that join the same two nodes. */
const PORT_GAP = 5;
/** The room to the right of the actions, for the arrows between them. */
const CALL_ROOM = 70;
const ZOOM_STEP = 1.25;
const LEAST_ZOOM = 0.2;
const MOST_MATCHES = 12;
const TITLES = {
  goal: "Goals",
  sensor: "sensors",
  map: "maps",
  rate: "rates",
  variable: "Variables",
  table: "tables",
  expression: "expressions",
  action: "Actions",
  type: "types",
};
const ICONS = /** @type {const} */ ({
  variable: "variable",
  table: "table",
  expression: "expression",
  sensor: "eye",
  map: "map",
  rate: "clock",
  type: "layers",
});
const RELATION_WORDS = {
  needs: "In a condition",
  weighs: "In a score",
  reads: "Read elsewhere",
  writes: "Written",
  delegates: "Written by a helper",
  runs: "Run by a step",
  options: "An option of a group",
  becomes: "A change of type",
};

const surface = new Surface("div", { class: "graph" });
const shownRelations = {
  needs: true,
  weighs: true,
  reads: true,
  writes: true,
  delegates: true,
  runs: true,
  options: true,
  becomes: true,
};
let zoom = 1;
let search = "";
/** Ids of nodes. @type {{pinned: string | null, hovered: string | null}} */
const attention = { pinned: null, hovered: null };

/** @param {Partial<typeof attention>} changes */
function attend(changes) {
  Object.assign(attention, changes);
  changed();
}

function shownGraph() {
  return state.graph && state.graph.type === shownTypeName() ? graphOf(state.graph) : null;
}

/** Keeps a node lit, and scrolls to it. @param {string} id */
function goTo(id) {
  attend({ pinned: id, hovered: null });
  requestAnimationFrame(() =>
    surface.element
      .querySelector("[aria-pressed=true]")
      ?.scrollIntoView({ block: "center", inline: "nearest" }),
  );
}

/** @param {number} wanted */
function zoomTo(wanted) {
  zoom = clamp(wanted, LEAST_ZOOM, 2);
  changed();
}

/** A rate has its variable's name, so it must say what it is. @param {GraphNode} node */
function caption({ kind, name }) {
  return kind === "rate" ? `rate of ${name}` : name;
}

/** @param {GraphNode[]} column */
function columnWidth(column) {
  const longest = Math.max(...column.map((node) => caption(node).length));
  return clamp(longest * CHARACTER + NODE_TRIM, 110, 240);
}

/** Pixels for a graph's rows and columns. @param {Graph} graph */
function measure({ columns, edges, calls, rows }) {
  const widths = columns.map(columnWidth);
  // The more edges cross a gap, the more of the room it gets.
  const shares = columns
    .slice(1)
    .map((_, at) =>
      Math.sqrt(
        1 + edges.filter(({ user }) => user.column === at || user.column === at + 1).length,
      ),
    );
  const room =
    surface.width / zoom - 2 * PADDING - sum(widths) - (calls.length > 0 ? CALL_ROOM : 0);
  const gaps = shares.map((share) => clamp((room * share) / sum(shares), LEAST_GAP, 380));
  const first = PADDING + Math.max((room - sum(gaps)) / 2, 0);
  const lefts = columns.map((_, at) => first + sum(widths.slice(0, at)) + sum(gaps.slice(0, at)));
  const rowHeight = clamp((surface.height / zoom - HEADING - PADDING) / rows, LEAST_ROW, 60);
  return {
    width: (/** @type {GraphNode} */ node) => widths[node.column],
    height: HEADING + rows * rowHeight + PADDING / 2,
    left: (/** @type {GraphNode} */ node) => lefts[node.column],
    middle: (/** @type {GraphNode} */ node) => HEADING + node.row * rowHeight,
  };
}

/** @typedef {ReturnType<typeof measure>} Measures */

/** An arrow from what is read to its reader, or from a writer to what it writes. @param {Edge} edge @param {Measures} at */
function edgePath({ user, variable, relation }, at) {
  const [from, to] = ["writes", "delegates"].includes(relation)
    ? [user, variable]
    : [variable, user];
  const way = Math.sign(at.left(to) - at.left(from));
  const port = (RELATIONS.indexOf(relation) - 2) * PORT_GAP;
  const x0 = at.left(from) + (way > 0 ? at.width(from) : 0);
  const x1 = at.left(to) + (way > 0 ? 0 : at.width(to)) - way;
  const [y0, y1] = [at.middle(from) + port, at.middle(to) + port];
  const bend = (x0 + x1) / 2;
  const head = `M${x1 - 5 * way} ${y1 - 3}L${x1} ${y1}L${x1 - 5 * way} ${y1 + 3}`;
  return `M${x0} ${y0}C${bend} ${y0} ${bend} ${y1} ${x1 - 6 * way} ${y1}H${x1}${head}`;
}

/** An arrow from an action to what it leads to. @param {Call} call @param {Measures} at */
function callPath({ outer, inner }, at) {
  const [y0, y1] = [at.middle(outer) + PORT_GAP, at.middle(inner) - PORT_GAP];
  const x1 = at.left(inner) + at.width(inner) + 1;
  const isBeside = outer.column === inner.column;
  const x0 = isBeside ? x1 : at.left(outer);
  const bend = isBeside
    ? x1 + Math.min(24 + Math.abs(y1 - y0) / 5, CALL_ROOM + PADDING)
    : (x0 + x1) / 2;
  return `M${x0} ${y0}C${bend} ${y0} ${bend} ${y1} ${x1 + 6} ${y1}H${x1}M${x1 + 5} ${y1 - 3}L${x1} ${y1}L${x1 + 5} ${y1 + 3}`;
}

/** The chosen agent's value of a variable, or its best score for an option. @param {GraphNode} node */
function liveFigure({ kind, name }) {
  const mind = mindOfShownType();
  if (!mind) return null;
  if (kind === "variable") {
    if (!shownType()?.own_variables.includes(name)) return null;
    const { value = "", keys } = mind.variables.find((variable) => variable.name === name) ?? {};
    return keys ? counted(keys.set.length + keys.omitted, "key") : briefly(value);
  }
  if (kind === "expression") {
    const readings = mind.options.flatMap((option) => option.readings);
    return briefly(readings.find((reading) => reading.name === name)?.value ?? "");
  }
  const best = mind.options.find((option) => option.kind === kind && option.name === name);
  return best && !best.dropped && scoreText(best.score);
}

/** @param {GraphNode} node @param {Measures} at @param {boolean} dimmed */
function nodeButton(node, at, dimmed) {
  const { id, kind, name } = node;
  const isOption = kind === "action" || kind === "goal";
  const mind = mindOfShownType();
  const running =
    isOption && (mind?.[kind]?.name === name || mind?.stack?.some((row) => row.name === name));
  return h(
    "button.node",
    {
      key: id,
      class: classes({
        [kind]: isOption,
        variable: ["variable", "table", "expression"].includes(kind),
        running,
        dimmed,
      }),
      style: {
        left: `${at.left(node)}px`,
        top: `${at.middle(node)}px`,
        width: `${at.width(node)}px`,
      },
      title: nodeTitle(node),
      "aria-label": `${kind} ${name}${running ? ", running" : ""}`,
      "aria-pressed": attention.pinned === id,
      onclick: () => attend({ pinned: attention.pinned === id ? null : id }),
      onpointerenter: () => attend({ hovered: id }),
      onpointerleave: () => attend({ hovered: null }),
    },
    isOption ? optionMark({ kind, name }) : icon(ICONS[kind]),
    h("span.name", null, caption(node)),
    h("span.figure", null, liveFigure(node)),
  );
}

/** The node under the pointer, or else the one that was clicked. @param {Graph} graph */
function attended({ columns }) {
  const find = (/** @type {string | null} */ wanted) =>
    columns.flat().find(({ id }) => id === wanted);
  return find(attention.hovered) ?? find(attention.pinned);
}

/** @param {GraphNode[]} column */
function titleOf(column) {
  const titles = Object.entries(TITLES).filter(([kind]) =>
    column.some((node) => node.kind === kind),
  );
  return titles.map(([, title]) => title).join(", ");
}

export function graphView() {
  const graph = shownGraph();
  if (!graph && shownTypeName()) return h("div.graph");
  if (!graph?.rows)
    return emptyState(
      "graph",
      "Nothing to draw",
      "The graph appears once an agent has an action or a goal.",
    );

  const at = measure(graph);
  const focus = attended(graph);
  const edges = graph.edges.filter(({ relation }) => shownRelations[relation]);
  const lit = edges.filter(({ user, variable }) => user === focus || variable === focus);
  const inner = graph.columns
    .flat()
    .filter((node) => focus && (isWithin(focus, node) || isWithin(node, focus)));
  const calls = graph.calls.filter(({ lead }) => shownRelations[lead]);
  const litCalls = calls.filter((call) => call.outer === focus || call.inner === focus);
  const near = new Set([
    focus,
    ...inner,
    ...litCalls.flatMap((call) => [call.outer, call.inner]),
    ...lit.flatMap(({ user, variable }) => [user, variable]),
  ]);
  const paths = edges.map((edge) =>
    h("path", {
      class: classes({
        [edge.relation]: true,
        lit: lit.includes(edge),
        dimmed: focus && !lit.includes(edge),
      }),
      d: edgePath(edge, at),
    }),
  );
  const arrows = calls.map((call) => {
    const isLit = litCalls.includes(call);
    return h("path", {
      class: classes({ [call.lead]: true, lit: isLit, dimmed: focus && !isLit }),
      d: callPath(call, at),
    });
  });
  render(
    surface.element,
    h(
      "div.sheet",
      { style: { zoom: String(zoom) } },
      h("svg.edges", { height: at.height, "aria-hidden": true }, paths, arrows),
      graph.columns.map((column) => [
        h("h3", { style: { left: `${at.left(column[0])}px` } }, titleOf(column)),
        column.map((node) => nodeButton(node, at, focus !== undefined && !near.has(node))),
      ]),
    ),
  );
  return surface.element;
}

/** @param {Graph} graph */
function zoomTools({ columns, calls, rows }) {
  const width =
    sum(columns.map(columnWidth)) +
    (columns.length - 1) * LEAST_GAP +
    2 * PADDING +
    (calls.length > 0 ? CALL_ROOM : 0);
  const height = HEADING + rows * LEAST_ROW + PADDING;
  const fit = () => zoomTo(Math.min(surface.width / width, surface.height / height, 1));
  return [
    iconButton("minus", "Zoom out", () => zoomTo(zoom / ZOOM_STEP)),
    iconButton("plus", "Zoom in", () => zoomTo(zoom * ZOOM_STEP)),
    iconButton("fit", "Fit everything", fit),
  ];
}

/** @param {Graph} graph */
function finder(graph) {
  const wanted = search.trim().toLowerCase();
  const found = graph.columns
    .flat()
    .filter(({ name }) => wanted && name.toLowerCase().includes(wanted))
    .sort((a, b) => caption(a).length - caption(b).length);
  const ontype = (/** @type {string} */ text) => {
    search = text;
    changed();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (found.length > 0) goTo(found[0].id);
  };
  const links = found
    .slice(0, MOST_MATCHES)
    .map(({ id, name, kind }) =>
      h(
        "li",
        { key: id },
        h("button.link", { onclick: () => goTo(id) }, name),
        h("span.aside", null, kind),
      ),
    );
  return h(
    "div.finder",
    null,
    h(
      "div.row",
      null,
      h("form", { onsubmit }, searchField("Find a name", search, ontype)),
      zoomTools(graph),
    ),
    wanted &&
      h(
        "ul",
        { "aria-label": "Matches" },
        links,
        found.length === 0 && h("li.aside", null, "Nothing matches."),
        found.length > links.length &&
          h("li.aside", null, `And ${found.length - links.length} more.`),
      ),
  );
}

export function graphSide() {
  const type = shownType();
  const graph = shownGraph();
  if (!type || !graph) return typePane();
  const focus = attended(graph);
  const leads = LEADS.filter((lead) => graph.calls.some((call) => call.lead === lead));
  const toggles = [...RELATIONS, ...leads].map((relation) => {
    const toggle = (/** @type {boolean} */ on) => {
      shownRelations[relation] = on;
      changed();
    };
    return checkbox(RELATION_WORDS[relation], shownRelations[relation], toggle, {
      class: relation,
    });
  });
  return typePane(
    finder(graph),
    h("div.relations", { role: "group", "aria-label": "Edges" }, toggles),
    h(
      "div.details.scrolls",
      null,
      focus
        ? nodeDetails(type, graph, focus, goTo)
        : h("p.hint", null, "Point at a node to see what it touches, and click to keep it."),
    ),
  );
}
