// What one node of the graph is, in words.
/** @import * as P from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Edge, Graph, GraphNode, Relation } from "./layout.js" */
import { hasWorld, mindOfShownType } from "../core/state.js";
import { breakpoints, showTable, toggleBreakpoint, tune } from "../core/world.js";
import { button, checkbox, message, placeLink } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { phraseText } from "../ui/words.js";
import { isWithin } from "./layout.js";

/** @type {[Relation, string][]} */
const HEADINGS = [
  ["writes", "Written by"],
  ["delegates", "Written by the helper of"],
  ["needs", "In the conditions of"],
  ["weighs", "In the scores of"],
  ["reads", "Also read by"],
];
/** Their headings say them already. */
const USUAL_PARTS = ["effects", "requires", "conditions", "considerations", "rate"];

/** @param {string} title @param {import("../ui/dom.js").Shape[]} items @returns {Child} */
function part(title, items) {
  return (
    items.length > 0 && [
      h("h3", null, title),
      h(
        "ul",
        null,
        items.map((item) => h("li", null, item)),
      ),
    ]
  );
}

/** @param {P.AgentType} type @param {P.Option} option @param {P.GraphNode} node @param {Child} calls */
function optionDetails(type, option, { request }, calls) {
  const { kind, name, parameters, doc, conditions, effects, considerations } = option;
  const code = (/** @type {string} */ text) => h("code", null, text);
  const curves = considerations.map((consideration, index) => {
    const onclick = () => tune(type.name, { kind, option: name, consideration: index });
    return h("button.link", { onclick, title: "Open its curve" }, consideration.name);
  });
  return h(
    "div",
    null,
    h("h4", null, phraseText({ name, args: parameters })),
    h(
      "p.row",
      null,
      h("span.chip", null, kind),
      option.competes && h("span.chip", null, "scored"),
      option.step && h("span.chip", null, "step of plans"),
    ),
    doc && h("p.doc", null, message(doc)),
    part(kind === "goal" ? "Wants" : "Requires", conditions.map(code)),
    part("Effects", effects.filter((text) => !request?.effects.includes(text)).map(code)),
    request && part(`Its helper's ${request.action}`, request.effects.map(code)),
    part("Considerations", curves),
    calls,
    hasWorld() &&
      mindOfShownType() &&
      checkbox("Pause when it starts", breakpoints().includes(name), () => toggleBreakpoint(name)),
    placeLink(option.place),
  );
}

/** For each kind of arrow, as seen from its tail and from its head. */
const CALL_HEADINGS = [
  ["options", "Options", "An option of"],
  ["runs", "Runs", "Run by"],
  ["becomes", "Becomes", "Reached by"],
];

/** @param {Graph} graph @param {GraphNode} node @param {(id: string) => void} pin @returns {Child} */
function callsOf({ calls }, node, pin) {
  const link = (/** @type {GraphNode} */ { id, name }) =>
    h("button.link", { onclick: () => pin(id) }, name);
  const parts = CALL_HEADINGS.flatMap(([lead, from, to]) => {
    const alike = calls.filter((call) => call.lead === lead);
    return [
      part(
        from,
        alike.filter(({ outer }) => outer === node).map(({ inner }) => link(inner)),
      ),
      part(
        to,
        alike.filter(({ inner }) => inner === node).map(({ outer }) => link(outer)),
      ),
    ];
  });
  return h("div", null, ...parts);
}

/** Such as "the rate of hunger". @param {GraphNode} node */
export function nodeTitle({ kind, name }) {
  if (kind === "rate") return `the rate of ${name}`;
  return kind === "sensor" || kind === "map" ? `the ${kind} ${name}` : name;
}

/** Whose variable it is and where it is used, unless both go without saying. @param {Edge} edge */
function remark({ uses, relation }) {
  const texts = uses.map(({ owner, part: key }) => {
    const isUsual = relation === "delegates" || (relation !== "reads" && USUAL_PARTS.includes(key));
    return [owner && `of ${owner}`, !isUsual && `in ${key}`].filter(Boolean).join(" ");
  });
  const told = [...new Set(texts.map((text) => text || "its own"))].join(", ");
  return texts.some(Boolean) && h("span.remark", null, ` ${told}`);
}

/** @param {P.AgentType} type @param {Graph} graph @param {GraphNode} node @param {(id: string) => void} pin */
export function nodeDetails(type, graph, node, pin) {
  const { kind, name, defined, named } = node;
  const option = type.options.find((other) => other.kind === kind && other.name === name);
  if (option && defined) return optionDetails(type, option, defined, callsOf(graph, node, pin));
  /** @param {Edge} edge @param {GraphNode} other */
  const line = (edge, other) =>
    h(
      "span",
      null,
      h("button.link", { onclick: () => pin(other.id) }, nodeTitle(other)),
      remark(edge),
    );
  const edges = graph.edges.filter(({ user, variable }) => user === node || variable === node);
  const title = phraseText({ name, args: named?.parameters ?? [] });
  const heading = [h("h4", null, title), h("p.row", null, h("span.chip", null, kind))];
  if (kind === "type") return h("div", null, heading, callsOf(graph, node, pin));
  if (defined) {
    const read = edges.filter(({ relation }) => relation !== "writes");
    return h(
      "div",
      null,
      heading,
      part(
        "Reads",
        read.map((edge) => line(edge, edge.variable)),
      ),
      placeLink(defined.place),
    );
  }
  /** @param {Relation} wanted */
  const users = (wanted) =>
    edges.filter(({ relation }) => relation === wanted).map((edge) => line(edge, edge.user));
  /** @param {(other: GraphNode) => boolean} isWanted */
  const links = (isWanted) =>
    graph.columns
      .flat()
      .filter(isWanted)
      .map((other) => h("button.link", { onclick: () => pin(other.id) }, other.name));
  return h(
    "div",
    null,
    heading,
    named?.doc && h("p.doc", null, message(named.doc)),
    named && h("p", null, h("code", null, named.text)),
    kind === "table" && button("Show its rows", () => showTable({ name })),
    part(
      "Reads",
      links((other) => isWithin(node, other)),
    ),
    kind === "variable" &&
      users("writes").length === 0 &&
      h("p.doc", null, "No action of this type writes it."),
    HEADINGS.map(([relation, words]) => h("div", null, part(words, users(relation)))),
    part(
      "In the expressions",
      links((other) => isWithin(other, node)),
    ),
    named && placeLink(named.place),
  );
}
