// The few things that stop the user: a conflict, a new test or why there is none, and the list of shortcuts.
/** @import * as P from "../protocol.js" */
/** @import { Dialog } from "../core/state.js" */
import { decide, undo } from "../core/edits.js";
import { changed, state } from "../core/state.js";
import { showView } from "../core/world.js";
import { takeNumbers, wishContents } from "../questions/wish.js";
import { button, message, placeLink } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { SHORTCUTS } from "./shortcuts.js";

export const dialogElement = document.createElement("dialog");
dialogElement.setAttribute("aria-labelledby", "dialog-title");
dialogElement.addEventListener("close", () => changed({ dialog: null }));

/** @param {string} label @param {(() => void) | null} action @param {boolean} [primary] */
function answer(label, action, primary = false) {
  const onclick = () => {
    dialogElement.close();
    action?.();
  };
  return button(label, onclick, { class: primary ? "primary" : null, autofocus: primary });
}

/** @param {string} text */
function title(text) {
  return h("h2", { id: "dialog-title" }, text);
}

/** @param {P.Conflict} conflict */
function conflictRow(conflict) {
  const { setting, label, file, part, mine, theirs, obstacle, gone } = conflict;
  /** @param {string} whose @param {string | null} value @param {string} verb @param {"keep" | "yield"} command */
  const side = (whose, value, verb, command) =>
    h(
      "div",
      null,
      h("span.caption", null, whose),
      value === null ? h("span.aside", null, "not written") : h("code", null, value),
      button(verb, () => decide(command, conflict), { disabled: gone && command === "keep" }),
    );
  return h(
    "li",
    { key: `${setting} ${part}` },
    h("h3", null, message(part ? `${label}: ${part}` : label)),
    obstacle && h("p.doc", null, message(`Your change does not fit: ${obstacle}.`)),
    side("Yours", mine, "Keep mine", "keep"),
    side(`In ${file}`, theirs, "Take theirs", "yield"),
  );
}

function conflicts() {
  return [
    title("The file changed on disk"),
    h("p.doc", null, "These values were changed in both places. All other changes are kept."),
    h("ul.conflicts", null, state.status?.conflicts.map(conflictRow)),
    h(
      "footer",
      null,
      answer("Cancel", null, true),
      answer("Discard mine", () => decide("yield")),
      answer("Keep mine on top", () => decide("keep")),
    ),
  ];
}

/** @param {P.WrittenTest} test */
function writtenTest(test) {
  return [
    title("This moment is now a test"),
    h("p", null, "It was added at ", placeLink(test), "."),
    h("pre.excerpt", { tabindex: 0 }, test.text),
    test.notes.map((note) => h("p", null, message(note))),
    h(
      "footer",
      null,
      answer("Undo", undo),
      answer("Show the tests", () => showView("checks")),
      answer("Done", null, true),
    ),
  ];
}

/** @param {import("../questions/wish.js").Wish} wish */
function wished(wish) {
  const { tuning } = wish;
  const isOffered = tuning && tuning.failing.length === 0 && tuning.edits.length > 0;
  return [
    title("It should have picked that"),
    wishContents(wish),
    h(
      "footer",
      null,
      answer("Undo the test", undo),
      answer(isOffered ? "Keep only the test" : "Done", null, !isOffered),
      isOffered && answer("Use these numbers", () => takeNumbers(tuning), true),
    ),
  ];
}

/** @param {string} reason */
function noTest(reason) {
  return [
    title("No test was added"),
    h("p", null, message(reason)),
    h("footer", null, answer("Done", null, true)),
  ];
}

function help() {
  const groups = Object.entries(SHORTCUTS).map(([group, shortcuts]) =>
    h(
      "section",
      null,
      h("h3", null, group),
      h(
        "dl",
        null,
        shortcuts.map(({ keys, does }) => [
          h("dt", null, h("kbd", null, keys)),
          h("dd", null, does),
        ]),
      ),
    ),
  );
  return [
    title("Keyboard shortcuts"),
    h("div.shortcuts", null, groups),
    h("footer", null, answer("Done", null, true)),
  ];
}

/** @param {Dialog} dialog */
function contents(dialog) {
  if (dialog.kind === "conflict") return conflicts();
  if (dialog.kind === "wish") return wished(dialog);
  if (dialog.kind === "no test") return noTest(dialog.message);
  return dialog.kind === "test" ? writtenTest(dialog.test) : help();
}

/** @type {Dialog | null} */
let shown = null;

export function showDialog() {
  const { dialog, status } = state;
  const isLive = dialog?.kind === "conflict";
  if (dialog === shown && !isLive) return;
  render(dialogElement, dialog && contents(dialog));
  if (dialog && dialog !== shown && !dialogElement.open) dialogElement.showModal();
  shown = dialog;
  if (isLive && !status?.conflict) dialogElement.close();
}
