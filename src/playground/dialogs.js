// A message or a question that the user must answer.
import { h, render } from "../studio/page/ui/dom.js";

export const dialog = document.createElement("dialog");
dialog.setAttribute("aria-labelledby", "dialog-title");

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} verb Of the button that agrees.
 * @property {string} [text]
 * @property {string} [field] The label of a text field, if it has one.
 * @property {string} [value]
 * @property {boolean} [isFixed] The field is there to be copied.
 * @property {(value: string) => string | null} [faultOf]
 * @property {boolean} [isNotice] There is nothing to cancel.
 */

/** Gives the field's text, or null if the user cancels. @param {Question} question @returns {Promise<string | null>} */
export function ask({ title, verb, text, field, value = "", isFixed, faultOf, isNotice }) {
  return new Promise((resolve) => {
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const typed = dialog.querySelector("input")?.value.trim() ?? "";
      const fault = faultOf?.(typed);
      if (fault) return dialog.querySelector("[role=alert]")?.replaceChildren(fault);
      resolve(typed);
      dialog.close();
    };
    const cancel = h("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel");
    const form = h(
      "form",
      { onsubmit },
      h("h2", { id: "dialog-title" }, title),
      text && h("p", null, text),
      field && h("input", { type: "text", "aria-label": field, value, readonly: Boolean(isFixed) }),
      faultOf && h("p.fault", { role: "alert" }),
      h("footer", null, !isNotice && cancel, h("button.button.primary", null, verb)),
    );
    dialog.replaceChildren();
    render(dialog, form);
    // The event of an earlier close may come after the next question has been put.
    dialog.onclose = () => dialog.open || resolve(null);
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("input")?.select();
  });
}

/** @param {string} title @param {string} text */
export function tell(title, text) {
  ask({ title, text, verb: "OK", isNotice: true });
}
