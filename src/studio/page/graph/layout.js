// Places an agent type's variables, tables and named expressions between its actions and the rest that uses them,
// so that few edges cross.
/** @import * as P from "../protocol.js" */
import { sum } from "../ui/numbers.js";

/**
 * @typedef {P.Use["relation"]} Relation
 * @typedef {{id: string, kind: P.GraphNode["kind"] | "variable" | "table" | "expression" | "type", name: string, defined?: P.GraphNode, named?: P.NamedExpression, column: number, row: number}} GraphNode
 * @typedef {{user: GraphNode, variable: GraphNode, relation: Relation, uses: P.Use[]}} Edge
 * @typedef {"runs" | "options" | "becomes"} Lead
 * @typedef {{outer: GraphNode, inner: GraphNode, lead: Lead}} Call
 * @typedef {{columns: GraphNode[][], edges: Edge[], calls: Call[], rows: number}} Graph
 */

/** @type {Relation[]} */
export const RELATIONS = ["needs", "weighs", "reads", "writes", "delegates"];
/** @type {Lead[]} */
export const LEADS = ["runs", "options", "becomes"];
const SWEEPS = 6;

/** Spreads a column evenly over the rows. @param {GraphNode[]} column @param {number} rows */
function spread(column, rows) {
  column.forEach((node, index) => (node.row = ((index + 0.5) * rows) / column.length));
}

/** Puts each node near the middle of those that it is joined to. @param {GraphNode[]} column @param {Edge[]} edges @param {number} rows */
function settle(column, edges, rows) {
  /** @param {GraphNode} node */
  const pull = (node) => {
    const others = edges.flatMap(({ user, variable }) => {
      if (user === node) return [variable.row];
      return variable === node ? [user.row] : [];
    });
    return others.length > 0 ? sum(others) / others.length : rows;
  };
  const pulls = new Map(column.map((node) => [node, pull(node)]));
  column.sort((a, b) => (pulls.get(a) ?? 0) - (pulls.get(b) ?? 0));
  spread(column, rows);
}

/** Whether a named expression reads a node. @param {GraphNode} reader @param {GraphNode} node */
export function isWithin({ named }, { kind, name }) {
  if (!named || !["variable", "table", "expression"].includes(kind)) return false;
  return [...named.uses, ...named.consults].some(({ variable }) => variable === name);
}

/** How an action leads to another, to a goal or to a type, if it does. @param {GraphNode} outer @param {GraphNode} inner @returns {Lead | undefined} */
function leadOf({ defined }, { kind, name }) {
  if (kind === "type") return defined?.becomes?.includes(name) ? "becomes" : undefined;
  if ((kind !== "action" && kind !== "goal") || !defined?.runs?.includes(name)) return undefined;
  return defined.options?.includes(name) ? "options" : "runs";
}

/** @type {WeakMap<P.Graph, Graph>} */
const graphs = new WeakMap();

/** @param {P.Graph} source @returns {Graph} */
export function graphOf(source) {
  const known = graphs.get(source);
  if (known) return known;

  /** @param {GraphNode["kind"]} kind @param {string} name @param {P.GraphNode} [defined] @returns {GraphNode} */
  const node = (kind, name, defined) => ({
    id: `${kind} ${name}`,
    kind,
    name,
    defined,
    column: 0,
    row: 0,
  });
  const variables = [
    ...source.variables.map((name) => node("variable", name)),
    ...source.tables.map((name) => node("table", name)),
    ...source.expressions.map((named) => ({ ...node("expression", named.name), named })),
  ];
  const users = source.nodes.map((defined) => node(defined.kind, defined.name, defined));
  const edges = users.flatMap((user) =>
    variables.flatMap((variable) => {
      const all =
        user.defined?.[variable.kind === "variable" ? "uses" : "consults"].filter(
          (use) => use.variable === variable.name,
        ) ?? [];
      return RELATIONS.flatMap((relation) => {
        const uses = all.filter((use) => use.relation === relation);
        return uses.length > 0 ? [{ user, variable, relation, uses }] : [];
      });
    }),
  );
  const types = [...new Set(source.nodes.flatMap(({ becomes }) => becomes ?? []))].map((name) =>
    node("type", name),
  );
  const columns = [
    users.filter(({ kind }) => kind !== "action"),
    variables,
    [...users.filter(({ kind }) => kind === "action"), ...types],
  ].filter((column) => column.length > 0);
  columns.forEach((column, at) => column.forEach((member) => (member.column = at)));

  const rows = Math.max(0, ...columns.map((column) => column.length));
  for (const column of columns) spread(column, rows);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of columns) settle(column, edges, rows);
  }
  const calls = users.flatMap((outer) =>
    [...users, ...types].flatMap((inner) => {
      const lead = leadOf(outer, inner);
      return lead ? [{ outer, inner, lead }] : [];
    }),
  );
  const graph = { columns, edges, calls, rows };
  graphs.set(source, graph);
  return graph;
}
