// "It should have picked that": a test that says so, and the numbers that make it pass.
/** @import * as P from "../protocol.js" */
/** @import * as Q from "../questions.js" */
import { api, Refused } from "../core/api.js";
import { set } from "../core/edits.js";
import { changed, state } from "../core/state.js";
import { refresh, report } from "../core/sync.js";
import { message, placeLink } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { momentAsked } from "./asked.js";

/** @typedef {{kind: "wish", test: P.WrittenTest, tuning?: Q.Tuning, refusal?: string}} Wish */

let isWishing = false;

/** The dialog may have been closed by the time that the numbers come. @param {Wish} dialog */
async function offerNumbers(dialog) {
  const found = await api.tune().then(
    (tuning) => ({ tuning }),
    (/** @type {Refused} */ error) => ({ refusal: error.message }),
  );
  if (state.dialog === dialog) changed({ dialog: { ...dialog, ...found } });
}

/** @param {string} picks */
export async function wishFor(picks) {
  const id = state.chosen;
  if (!id || isWishing || state.dialog) return;
  isWishing = true;
  try {
    /** @type {Wish} */
    const dialog = { kind: "wish", test: await api.test({ id, picks, time: momentAsked() }) };
    changed({ dialog });
    refresh();
    await offerNumbers(dialog);
  } catch (error) {
    if (error instanceof Refused) changed({ dialog: { kind: "no test", message: error.message } });
    else report(error);
  } finally {
    isWishing = false;
  }
}

/** As one unsaved step, which one undo takes back. @param {Q.Tuning} tuning */
export function takeNumbers({ edits }) {
  const gesture = Symbol();
  for (const { setting, from, value } of edits) {
    set(/** @type {P.Setting<unknown>} */ ({ id: setting, value: from }), value, gesture, null);
  }
}

/** @param {unknown} value */
function valueText(value) {
  return Array.isArray(value) ? `[${value.join(", ")}]` : String(value ?? 1);
}

/** @param {Q.Tuning} tuning */
function numbers({ passed, failing, not_run, conflict, edits, is_whole }) {
  const unpassed = [...failing, ...not_run.map((name) => `${name} (not run)`)];
  if (unpassed.length === 0) {
    const rows = edits.map(({ label, from, value }) =>
      h("li", null, message(label), `: ${valueText(from)} → `, h("strong", null, valueText(value))),
    );
    return [
      h(
        "p",
        null,
        `${edits.length ? "With these numbers" : "As it is"}, it passes ${counted(passed, "test")}, and fails none.`,
      ),
      h("ul.tuned", { "aria-label": "Tuned numbers" }, rows),
    ];
  }
  const verdict = !is_whole
    ? "Time ran out before these passed; `deem tune` searches for longer:"
    : conflict.length > 1
      ? "These tests pull against each other:"
      : "No priorities or bookends were found that pass this test:";
  const names = (is_whole ? conflict : unpassed).map((name) => h("li", null, name));
  const further = "For the limit in a condition, or any other constant, use `deem tune --vary`.";
  return [
    h("p", null, message(verdict)),
    h("ul.tuned", null, names),
    is_whole && h("p", null, message(further)),
  ];
}

/** @param {Wish} wish */
export function wishContents({ test, tuning, refusal }) {
  const progress = refusal ? `It cannot be tuned: ${refusal}.` : "Looking for numbers that pass…";
  return [
    h("p", null, "A test that says so was added at ", placeLink(test), "."),
    h("pre.excerpt", { tabindex: 0 }, test.text),
    ...test.notes.map((note) => h("p", null, message(note))),
    ...(tuning ? numbers(tuning) : [h("p", { role: "status" }, message(progress))]),
  ];
}
