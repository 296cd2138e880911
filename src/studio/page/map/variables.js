// The chosen entity's variables and the shared ones, to read and to set.
/** @import * as P from "../protocol.js" */
import { changed, isLive, isPast, state } from "../core/state.js";
import { command } from "../core/world.js";
import { checkbox, fieldOf, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clamp, fractionOf } from "../ui/numbers.js";
import { briefly } from "../ui/words.js";

/** These have controls of their own. */
const PROFILE_VARIABLES = ["profile", "world_profile"];

let showsAll = false;

/** @param {P.Entity | null} owner */
function settable(owner) {
  const hasProfiles = Boolean(state.project?.profiles.length);
  return (owner?.variables ?? []).filter(
    ({ name }) => !(hasProfiles && PROFILE_VARIABLES.includes(name)),
  );
}

/** @param {P.Variable} variable @param {(value: string) => void} set */
function editor({ name, type, value, values, min, max }, set) {
  const props = { "aria-label": name };
  if (type === "enum") return select(name, values, value, set);
  if (type === "bool") {
    const onchange = (/** @type {Event} */ event) => set(String(fieldOf(event).checked));
    return h("input", { ...props, type: "checkbox", checked: value === "true", onchange });
  }
  const filled =
    min !== null && max !== null ? clamp(fractionOf(min, max, Number(value)), 0, 1) : 0;
  return h("input.gauge", {
    ...props,
    type: "text",
    spellcheck: "false",
    autocomplete: "off",
    title: value,
    value: type === "float" || type === "vec3" ? briefly(value) : value,
    style: { "--filled": `${filled * 100}%` },
    onfocus: (/** @type {Event} */ event) => fieldOf(event).select(),
    onchange: (/** @type {Event} */ event) => set(fieldOf(event).value),
  });
}

/** @param {P.Entity} owner @param {P.Variable[]} variables */
function rows({ id }, variables) {
  return variables.map((variable) => {
    const { name, doc, type } = variable;
    const set = (/** @type {string} */ value) =>
      command({ command: "set", id: id ?? undefined, variable: name, value });
    const title = doc ? `${name} (${type}): ${doc}` : `${name} (${type})`;
    return h(
      "div.setting",
      { key: `${id} ${name}` },
      h("span.name", { title }, name),
      editor(variable, set),
    );
  });
}

/**
 * Every entity has every variable, so those that an agent does not use are folded away.
 * @template {{name: string}} T @param {string | null} type @param {T[]} variables
 */
function folded(type, variables) {
  const used = state.types.get(type ?? "")?.own_variables;
  const relevant = variables.filter(({ name }) => !used || used.includes(name));
  const hidden = variables.length - relevant.length;
  const toggle = (/** @type {boolean} */ on) => {
    showsAll = on;
    changed();
  };
  return {
    shown: showsAll ? variables : relevant,
    fold: hidden > 0 && checkbox(`Show ${hidden} more`, showsAll, toggle),
  };
}

/** @param {P.Entity} entity */
function ownVariables(entity) {
  const { shown, fold } = folded(entity.type, settable(entity));
  const profiles = entity.type ? (state.project?.profiles ?? []) : [];
  const setProfile = (/** @type {string} */ name) =>
    command({ command: "profile", id: entity.id ?? undefined, profile: name || null });
  return [
    ...rows(entity, shown),
    profiles.length > 0 &&
      h(
        "div.setting",
        null,
        h("span.name", null, "profile"),
        select(
          "Profile of this agent",
          [["", "the world's"], ...profiles],
          entity.profile ?? "",
          setProfile,
        ),
      ),
    fold,
  ];
}

function pastVariables() {
  if (!state.mind) return h("p.hint", null, "Variables are recorded with an agent's decisions.");
  const { shown, fold } = folded(state.mind.type, state.mind.variables);
  const outputs = shown.map(({ name, value }) =>
    h(
      "div.setting",
      { key: name },
      h("span.name", null, name),
      h("output.name", { "aria-label": name, title: value }, briefly(value)),
    ),
  );
  return [...outputs, fold];
}

function presentVariables() {
  const { entity, shared } = state;
  return [
    ...(entity
      ? ownVariables(entity)
      : [h("p.hint", null, "Choose an entity to see its variables.")]),
    ...(shared && settable(shared).length > 0
      ? [h("h3", null, "Shared"), ...rows(shared, settable(shared))]
      : []),
  ];
}

export function variablesPane() {
  return h(
    "section.pane.variables",
    { "aria-label": "Variables" },
    h("header", null, h("h2", null, "Variables"), h("span.aside", null, state.chosenLabel)),
    isPast()
      ? h("fieldset.scrolls", null, pastVariables())
      : h("fieldset.scrolls", { disabled: !isLive() }, presentVariables()),
  );
}
