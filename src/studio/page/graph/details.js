// What one node of the graph is, in words.
/** @import * as P from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Graph, GraphNode, Relation } from "./layout.js" */
import { hasWorld, mindOfShownType } from "../core/state.js";
import { breakpoints, toggleBreakpoint, tune } from "../core/world.js";
import { checkbox, message, placeLink } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { phraseText } from "../ui/words.js";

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

/** @param {P.AgentType} type @param {P.Option} option */
function optionDetails(type, option) {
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
    part("Effects", effects.map(code)),
    part("Considerations", curves),
    hasWorld() &&
      mindOfShownType() &&
      checkbox("Pause when it starts", breakpoints().includes(name), () => toggleBreakpoint(name)),
    placeLink(option.place),
  );
}

/** @param {P.AgentType} type @param {Graph} graph @param {GraphNode} node @param {(id: string) => void} pin */
export function nodeDetails(type, graph, node, pin) {
  if (node.option) return optionDetails(type, node.option);
  /** @param {Relation} wanted */
  const users = (wanted) =>
    graph.edges
      .filter(({ variable, relation }) => variable === node && relation === wanted)
      .map(({ option }) => h("button.link", { onclick: () => pin(option.id) }, option.name));
  const writers = users("writes");
  return h(
    "div",
    null,
    h("h4", null, node.name),
    h("p.row", null, h("span.chip", null, "variable")),
    part("Written by", writers),
    writers.length === 0 && h("p.doc", null, "No action of this type writes it."),
    part("In the conditions of", users("needs")),
    part("In the scores of", users("weighs")),
  );
}
