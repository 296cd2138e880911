// The side pane of the views that show one agent type.
/** @import { Child } from "../ui/dom.js" */
import { shownType, shownTypeName, state } from "../core/state.js";
import { showType } from "../core/world.js";
import { message, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Child[]} contents */
export function typePane(...contents) {
  const names = state.project?.types ?? [];
  const doc = shownType()?.doc;
  return h(
    "section.pane",
    null,
    h(
      "header",
      null,
      h("h2", null, "Agent type"),
      names.length > 0 && select("Agent type", names, shownTypeName() ?? "", showType),
    ),
    doc && h("p.doc", null, message(doc)),
    ...contents,
  );
}
