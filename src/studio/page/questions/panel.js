// The pane of questions, which takes the lower part of the mind.
/** @import * as Q from "../questions.js" */
import { unsavedCount } from "../core/edits.js";
import { host } from "../core/transport.js";
import { iconButton, message, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberText } from "../ui/words.js";
import { ask, asked } from "./asked.js";
import { sweepAnswer } from "./sweep.js";
import { whyAnswer } from "./why.js";

/** @param {Q.Difference} difference */
function differenceRow({ type, agent, scenario, at, set, method, goal, old, new: now }) {
  const where = [
    agent !== type && `\`${agent}\``,
    scenario && `in \`${scenario}\``,
    at > 0 && `at ${numberText(at)} s`,
    set.length + method.length > 0 &&
      `with ${[...set, ...method].map((text) => `\`${text}\``).join(", ")}`,
  ];
  return h(
    "li",
    null,
    h(
      "p",
      null,
      goal ? `${type} plans ${goal} as ` : `${type} picks `,
      h("strong", null, now),
      `, not ${old}`,
    ),
    h("p.aside", null, message(where.filter(Boolean).join(" ") || "from the start")),
  );
}

/** @param {Q.Diff["shares"][number]} share */
function shareRow({ scenario, type, name, old, new: now }) {
  const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
  return h(
    "li",
    null,
    h("p", null, `${name} ${percent(old)} → `, h("strong", null, percent(now))),
    h("p.aside", null, message(scenario ? `${type} in \`${scenario}\`` : type)),
  );
}

function diffAnswer() {
  const { diff, isStale } = asked;
  if (unsavedCount() === 0)
    return h(
      "p.hint",
      null,
      "Change a curve or a priority to see what that does before you save it.",
    );
  if (!diff || (isStale && diff.differences.length === 0)) return h("p.hint", null, "Comparing…");
  return [
    diff.differences.length > 0
      ? h("ul.differences", { "aria-label": "Differences" }, diff.differences.map(differenceRow))
      : h("p.hint", null, "No decision or plan was found that the unsaved edit changes."),
    ...diff.remarks.map((remark) => h("p", null, `${remark}.`)),
    diff.shares.length > 0 && h("h3", null, "Shares of time"),
    diff.shares.length > 0 &&
      h("ul.differences", { "aria-label": "Shares of time" }, diff.shares.map(shareRow)),
    !diff.is_whole && h("p.hint", null, message("Time ran out. `deem diff` searches for longer.")),
  ];
}

const ANSWERS = { why: whyAnswer, sweep: sweepAnswer, diff: diffAnswer };
/** @type {[keyof ANSWERS, string][]} */
const TITLES = [
  ["why", "Why not"],
  ["sweep", "Who wins"],
  ["diff", "My edit"],
];

/** Null while no question is open. */
export function questionsPane() {
  const { kind, refusal } = asked;
  if (!kind) return null;
  // Beside an editor, no edit stays unsaved.
  const offered = TITLES.filter(([other]) => other !== "diff" || !host.hasEditor);
  const tabs = segments("Question", offered, kind, (chosen) => ask({ kind: chosen }));
  return h(
    "section.pane.questions",
    { "aria-label": "Questions" },
    h(
      "header",
      null,
      tabs,
      iconButton("close", "Close the questions", () => ask({ kind: null })),
    ),
    h(
      "div.scrolls",
      { key: kind, tabindex: 0 },
      refusal ? h("p.hint", null, message(`There is no answer: ${refusal}.`)) : ANSWERS[kind](),
    ),
  );
}
