// What an agent senses and remembers, and what others want of it.
/** @import * as P from "../protocol.js" */
import { state } from "../core/state.js";
import { choose } from "../core/world.js";
import { emptyState, phrase } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberText, spaced } from "../ui/words.js";

/** @param {P.Sensor} sensor */
function reachText({ radius, box, fov }) {
  const parts = [
    radius !== null && `radius ${numberText(radius)}`,
    box && `box ${box.map(numberText).join(" × ")}`,
    fov < 360 && `${numberText(fov)}°`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {P.Percept} percept */
function perceptRow({ id, label, position, age }) {
  return h(
    "li",
    { key: id },
    h("button.link", { onclick: () => choose(id, label) }, label),
    h("span.aside", null, `at ${position.map((part) => part.toFixed(1)).join(", ")}`),
    age > 0 ? h("span.chip", null, `${age.toFixed(1)} s ago`) : h("span.chip.good", null, "sensed"),
  );
}

/** @param {P.Mind} mind */
export function senses({ type, memory }) {
  const sensors = state.types.get(type)?.sensors ?? [];
  if (sensors.length === 0) return emptyState("eye", "No sensors", "Its memory is its variables.");
  return sensors.map((sensor) => {
    const held = memory.filter((percept) => percept.sensor === sensor.name);
    return h(
      "div.group",
      { key: sensor.name },
      h("h4", null, sensor.name, h("span.aside", null, reachText(sensor))),
      held.length > 0 ? h("ul", null, held.map(perceptRow)) : h("p.hint", null, "Nothing."),
    );
  });
}

/** @param {P.Mind} mind */
export function dealings({ order, requests }) {
  if (!order && requests.length === 0) {
    return emptyState("follow", "On its own", "It has no order from a squad, and no request.");
  }
  const rows = requests.map(({ from, to, action, status }) =>
    h(
      "li",
      null,
      phrase(action),
      h("span.aside", null, `${from} asks ${to}`),
      h("span.chip", null, spaced(status)),
    ),
  );
  return [
    order &&
      h(
        "div.group",
        null,
        h("h4", null, "Order", h("span.aside", null, `from ${order.squad}`)),
        h(
          "ul",
          null,
          h(
            "li",
            null,
            phrase(order.goal),
            h("span.aside"),
            h("span.chip.accent", null, order.role),
          ),
        ),
      ),
    rows.length > 0 && h("div.group", null, h("h4", null, "Requests"), h("ul", null, rows)),
  ];
}
