// The graph of an agent type: which goals and actions need, weigh and write which variables.
/** @import { Edge, Graph, GraphNode } from "./layout.js" */
import { changed, mindOfShownType, shownType } from "../core/state.js";
import { typePane } from "../shell/types.js";
import { checkbox, emptyState, optionMark } from "../ui/controls.js";
import { classes, h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { clamp, sum } from "../ui/numbers.js";
import { Surface } from "../ui/surface.js";
import { briefly, scoreText } from "../ui/words.js";
import { nodeDetails } from "./details.js";
import { graphOf, RELATIONS } from "./layout.js";

const PADDING = 24;
const HEADING = 40;
/** Pixels for a letter of a name, and for a node's icon and figure. */
const CHARACTER = 6.5;
const NODE_TRIM = 86;
/** Between edges that join the same two nodes. */
const PORT_GAP = 7;
const TITLES = { goal: "Goals", variable: "Variables", action: "Actions" };
const RELATION_WORDS = {
  needs: "In a condition",
  weighs: "In a score",
  writes: "Written by an effect",
};

const surface = new Surface("div", { class: "graph" });
const shownRelations = { needs: true, weighs: true, writes: true };
/** Ids of nodes. @type {{pinned: string | null, hovered: string | null}} */
const attention = { pinned: null, hovered: null };

/** @param {Partial<typeof attention>} changes */
function attend(changes) {
  Object.assign(attention, changes);
  changed();
}

/** Pixels for a graph's rows and columns. @param {Graph} graph */
function measure({ columns, edges, rows }) {
  const widths = columns.map((column) => {
    const longest = Math.max(...column.map(({ name }) => name.length));
    return clamp(longest * CHARACTER + NODE_TRIM, 110, 240);
  });
  // The more edges cross a gap, the more of the room it gets.
  const shares = columns.slice(1).map((right, at) => {
    const kinds = [columns[at][0].kind, right[0].kind];
    return Math.sqrt(1 + edges.filter(({ option }) => kinds.includes(option.kind)).length);
  });
  const room = surface.width - 2 * PADDING - sum(widths);
  const gaps = shares.map((share) => clamp((room * share) / sum(shares), 40, 380));
  const first = PADDING + Math.max((room - sum(gaps)) / 2, 0);
  /** @param {GraphNode} node */
  const columnOf = ({ kind }) => columns.findIndex((column) => column[0].kind === kind);
  const lefts = columns.map((_, at) => first + sum(widths.slice(0, at)) + sum(gaps.slice(0, at)));
  const rowHeight = clamp((surface.height - HEADING - PADDING) / rows, 34, 60);
  return {
    width: (/** @type {GraphNode} */ node) => widths[columnOf(node)],
    height: HEADING + rows * rowHeight + PADDING / 2,
    left: (/** @type {GraphNode} */ node) => lefts[columnOf(node)],
    middle: (/** @type {GraphNode} */ node) => HEADING + node.row * rowHeight,
  };
}

/** @typedef {ReturnType<typeof measure>} Measures */

/** An arrow from what is read to its reader, or from a writer to what it writes. @param {Edge} edge @param {Measures} at */
function edgePath({ option, variable, relation }, at) {
  const [from, to] = relation === "writes" ? [option, variable] : [variable, option];
  const way = Math.sign(at.left(to) - at.left(from));
  const port = (RELATIONS.indexOf(relation) - 1) * PORT_GAP;
  const x0 = at.left(from) + (way > 0 ? at.width(from) : 0);
  const x1 = at.left(to) + (way > 0 ? 0 : at.width(to)) - way;
  const [y0, y1] = [at.middle(from) + port, at.middle(to) + port];
  const bend = (x0 + x1) / 2;
  const head = `M${x1 - 5 * way} ${y1 - 3}L${x1} ${y1}L${x1 - 5 * way} ${y1 + 3}`;
  return `M${x0} ${y0}C${bend} ${y0} ${bend} ${y1} ${x1 - 6 * way} ${y1}H${x1}${head}`;
}

/** The chosen agent's value of a variable, or its best score for an option. @param {GraphNode} node */
function liveFigure({ kind, name }) {
  const mind = mindOfShownType();
  if (!mind) return null;
  if (kind === "variable") {
    if (!shownType()?.own_variables.includes(name)) return null;
    return briefly(mind.variables.find((variable) => variable.name === name)?.value ?? "");
  }
  const best = mind.options.find((option) => option.kind === kind && option.name === name);
  return best && !best.dropped && scoreText(best.score);
}

/** @param {GraphNode} node @param {Measures} at @param {boolean} dimmed */
function nodeButton(node, at, dimmed) {
  const { id, kind, name } = node;
  const running = kind !== "variable" && mindOfShownType()?.[kind]?.name === name;
  return h(
    "button.node",
    {
      key: id,
      class: classes({ [kind]: true, running, dimmed }),
      style: {
        left: `${at.left(node)}px`,
        top: `${at.middle(node)}px`,
        width: `${at.width(node)}px`,
      },
      title: name,
      "aria-label": `${kind} ${name}${running ? ", running" : ""}`,
      "aria-pressed": attention.pinned === id,
      onclick: () => attend({ pinned: attention.pinned === id ? null : id }),
      onpointerenter: () => attend({ hovered: id }),
      onpointerleave: () => attend({ hovered: null }),
    },
    kind === "variable" ? icon("variable") : optionMark({ kind, name }),
    h("span.name", null, name),
    h("span.figure", null, liveFigure(node)),
  );
}

/** The node under the pointer, or else the one that was clicked. @param {Graph} graph */
function attended({ columns }) {
  const find = (/** @type {string | null} */ wanted) =>
    columns.flat().find(({ id }) => id === wanted);
  return find(attention.hovered) ?? find(attention.pinned);
}

export function graphView() {
  const type = shownType();
  const graph = type && graphOf(type);
  if (!graph?.rows)
    return emptyState(
      "graph",
      "Nothing to draw",
      "The graph appears once an agent has an action or a goal.",
    );

  const at = measure(graph);
  const focus = attended(graph);
  const edges = graph.edges.filter(({ relation }) => shownRelations[relation]);
  const lit = edges.filter(({ option, variable }) => option === focus || variable === focus);
  const near = new Set([focus, ...lit.flatMap(({ option, variable }) => [option, variable])]);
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
  render(
    surface.element,
    h("svg.edges", { height: at.height, "aria-hidden": true }, paths),
    graph.columns.map((column) => [
      h("h3", { style: { left: `${at.left(column[0])}px` } }, TITLES[column[0].kind]),
      column.map((node) => nodeButton(node, at, focus !== undefined && !near.has(node))),
    ]),
  );
  return surface.element;
}

export function graphSide() {
  const type = shownType();
  if (!type) return typePane();
  const graph = graphOf(type);
  const focus = attended(graph);
  const toggles = RELATIONS.map((relation) => {
    const toggle = (/** @type {boolean} */ on) => {
      shownRelations[relation] = on;
      changed();
    };
    return checkbox(RELATION_WORDS[relation], shownRelations[relation], toggle, {
      class: relation,
    });
  });
  return typePane(
    h("div.relations", { role: "group", "aria-label": "Edges" }, toggles),
    h(
      "div.details.scrolls",
      null,
      focus
        ? nodeDetails(type, graph, focus, (id) => attend({ pinned: id }))
        : h("p.hint", null, "Point at a node to see what it touches, and click to keep it."),
    ),
  );
}
