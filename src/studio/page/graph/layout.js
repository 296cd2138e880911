// Places an agent type's goals, variables and actions in three columns, so that few edges cross.
/** @import * as P from "../protocol.js" */
import { sum } from "../ui/numbers.js";

/**
 * @typedef {"needs" | "weighs" | "writes"} Relation
 * @typedef {{id: string, kind: P.OptionKind | "variable", name: string, option?: P.Option, row: number}} GraphNode
 * @typedef {{option: GraphNode, variable: GraphNode, relation: Relation}} Edge
 * @typedef {{columns: GraphNode[][], edges: Edge[], rows: number}} Graph
 */

/** @type {Relation[]} */
export const RELATIONS = ["needs", "weighs", "writes"];
const SWEEPS = 6;

/** Spreads a column evenly over the rows. @param {GraphNode[]} column @param {number} rows */
function spread(column, rows) {
  column.forEach((node, index) => (node.row = ((index + 0.5) * rows) / column.length));
}

/** Puts each node near the middle of those that it is joined to. @param {GraphNode[]} column @param {Edge[]} edges @param {number} rows */
function settle(column, edges, rows) {
  /** @param {GraphNode} node */
  const pull = (node) => {
    const others = edges.flatMap(({ option, variable }) => {
      if (option === node) return [variable.row];
      return variable === node ? [option.row] : [];
    });
    return others.length > 0 ? sum(others) / others.length : rows;
  };
  const pulls = new Map(column.map((node) => [node, pull(node)]));
  column.sort((a, b) => (pulls.get(a) ?? 0) - (pulls.get(b) ?? 0));
  spread(column, rows);
}

/** @type {WeakMap<P.AgentType, Graph>} */
const graphs = new WeakMap();

/** @param {P.AgentType} type @returns {Graph} */
export function graphOf(type) {
  const known = graphs.get(type);
  if (known) return known;

  /** @param {GraphNode["kind"]} kind @param {string} name @param {P.Option} [option] @returns {GraphNode} */
  const node = (kind, name, option) => ({ id: `${kind} ${name}`, kind, name, option, row: 0 });
  const variables = new Map(type.variables.map((name) => [name, node("variable", name)]));
  const options = type.options.map((option) => node(option.kind, option.name, option));
  const edges = options.flatMap((option) =>
    RELATIONS.flatMap((relation) =>
      (option.option?.[relation] ?? []).flatMap((name) => {
        const variable = variables.get(name);
        return variable ? [{ option, variable, relation }] : [];
      }),
    ),
  );
  const columns = [
    options.filter(({ kind }) => kind === "goal"),
    [...variables.values()],
    options.filter(({ kind }) => kind === "action"),
  ].filter((column) => column.length > 0);

  const rows = Math.max(0, ...columns.map((column) => column.length));
  for (const column of columns) spread(column, rows);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of columns) settle(column, edges, rows);
  }
  const graph = { columns, edges, rows };
  graphs.set(type, graph);
  return graph;
}
