// The chosen agent's mind, which stays in sight beside every view.
/** @import * as P from "../protocol.js" */
import { addTest } from "../core/edits.js";
import { canEdit, changed, hasWorld, isLive, isPast, state } from "../core/state.js";
import { allBreakpoints, showPresent, toggleBreakpoint } from "../core/world.js";
import { scene } from "../map/scene.js";
import { ask, asked } from "../questions/asked.js";
import { questionsPane } from "../questions/panel.js";
import { button, emptyState, iconButton, optionMark, phrase, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { clockText } from "../ui/words.js";
import { dealings, lessonsLearned, senses } from "./memory.js";
import { planGraph } from "./plan.js";
import { ranking } from "./ranking.js";
import { runningStack } from "./stack.js";

/** The user's choice, if there is one. @type {"plan" | "senses" | "team" | "lessons" | null} */
let tab = null;

export function canAddTest() {
  return state.mind !== null && isLive() && canEdit();
}

function absence() {
  const { chosen, chosenLabel, entity } = state;
  if (!chosen)
    return emptyState(
      "follow",
      "No agent is chosen",
      "Click one on the map or in the list, or press J.",
    );
  const index = scene.indexOf(chosen);
  if (entity ? !entity.type : index >= 0 && !scene.typeOf(index)) {
    return emptyState(
      "variable",
      `${chosenLabel} is not an agent`,
      "It has variables, but no mind.",
    );
  }
  if (isPast()) {
    return emptyState(
      "clock",
      "No decision is recorded",
      `The timeline does not tell what ${chosenLabel} had in mind at this moment.`,
    );
  }
  return (
    index < 0 &&
    emptyState("close", `${chosenLabel} has left the world`, "Its past is still on the timeline.")
  );
}

/** @param {string} name @param {string} agent */
function breakpointChip(name, agent) {
  const label = `Do not pause at ${name}`;
  const props = {
    key: name,
    title: label,
    "aria-label": label,
    onclick: () => toggleBreakpoint(name, agent),
  };
  return h("button.chip.bad", props, name, icon("close"));
}

/** Another agent's are shown too, as they pause the world all the same. @param {P.Breakpoints} set */
function breakpointRow({ label, names }) {
  const caption = label === state.chosenLabel ? "Pauses at" : `Pauses when ${label} starts`;
  const chips = names.map((name) => breakpointChip(name, label));
  return h("p.pauses", { key: label }, h("span.aside", null, caption), chips);
}

/** @param {P.Mind} mind */
function heading({ label, type, goal, action, stack }) {
  return h(
    "header.who",
    null,
    h(
      "div.row",
      null,
      h("h2", null, label),
      h("span.aside", null, type),
      state.project?.editable &&
        hasWorld() &&
        button([icon("flask"), h("span.words", null, "Make a test")], addTest, {
          "aria-label": "Make a test",
          disabled: !canAddTest(),
          title: "Write this moment into the project as a test (T)",
        }),
      hasWorld() &&
        iconButton("layers", "Who wins where", () => ask({ kind: asked.kind ? null : "sweep" }), {
          "aria-pressed": asked.kind !== null,
        }),
    ),
    stack?.length
      ? runningStack(stack)
      : h(
          "p.doing",
          null,
          goal && [optionMark({ kind: "goal", ...goal }), phrase(goal), icon("right")],
          action
            ? [optionMark({ kind: "action", ...action }), phrase(action)]
            : h("span.aside", null, "No action is running"),
        ),
    allBreakpoints().map(breakpointRow),
  );
}

/** The tab to show until the user picks one. @param {P.Mind} mind */
function mostTelling({ type, plan, requests }) {
  const definition = state.types.get(type);
  if (plan || definition?.options.some(({ kind }) => kind === "goal")) return "plan";
  return requests.length > 0 && definition?.sensors.length === 0 ? "team" : "senses";
}

/** @param {P.Mind} mind */
function lowerPane(mind) {
  const shown = tab ?? mostTelling(mind);
  const count = (/** @type {number} */ items) => items > 0 && h("span.figure", null, items);
  const tabs = segments(
    "Part of the mind",
    [
      ["plan", ["Plan", count(mind.plan?.steps.length ?? 0)]],
      ["senses", ["Senses", count(mind.memory.length)]],
      ["team", ["Team", count(mind.requests.length + Number(mind.order !== null))]],
      ["lessons", ["Learned", count(mind.lessons.length)]],
    ],
    shown,
    (name) => {
      tab = name;
      changed();
    },
  );
  const parts = {
    plan: () => planGraph(mind.plan),
    senses: () => senses(mind),
    team: () => dealings(mind),
    lessons: () => lessonsLearned(mind),
  };
  return h(
    "section.pane.lower",
    null,
    h("header", null, tabs),
    h("div.scrolls", { key: shown, tabindex: 0 }, parts[shown]()),
  );
}

export function mindPanel() {
  const { mind } = state;
  return h(
    "aside.mind",
    { "aria-label": "Mind" },
    mind
      ? [
          heading(mind),
          isPast() &&
            h(
              "p.past",
              null,
              icon("clock"),
              `As it decided at ${clockText(mind.time)}`,
              hasWorld() && h("button.link", { onclick: showPresent }, "Back to now"),
            ),
          h("div.scrolls.upper", null, ranking(mind)),
          (hasWorld() && questionsPane()) || lowerPane(mind),
        ]
      : absence(),
  );
}
