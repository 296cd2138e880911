// Small parts that many views use.
/** @import * as P from "../protocol.js" */
/** @import { Child, Props } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { toast } from "../core/toasts.js";
import { host, showPlace } from "../core/transport.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { optionColor, tint } from "./theme.js";
import { placeText } from "./words.js";

export { message } from "./message.js";

/** @param {Event} event */
export function fieldOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/** @param {Child} label @param {() => void} onclick @param {Props} [props] */
export function button(label, onclick, props) {
  return h("button.button", { type: "button", onclick, ...props }, label);
}

/** @param {IconName} name @param {string} label @param {() => void} onclick @param {Props & {keys?: string}} [props] */
export function iconButton(name, label, onclick, { keys, ...props } = {}) {
  const title = keys ? `${label} (${keys})` : label;
  return h(
    "button.tool",
    { type: "button", title, "aria-label": label, onclick, ...props },
    icon(name),
  );
}

/**
 * @param {string} label
 * @param {(string | [string, string])[]} choices Values, or values with their words.
 * @param {string} value
 * @param {(value: string) => void} onchoose
 * @param {Props} [props]
 */
export function select(label, choices, value, onchoose, props) {
  const onchange = (/** @type {Event} */ event) => onchoose(fieldOf(event).value);
  const options = choices.map((choice) => {
    const [key, text] = typeof choice === "string" ? [choice, choice] : choice;
    return h("option", { key, value: key }, text);
  });
  return h("select", { "aria-label": label, title: label, value, onchange, ...props }, options);
}

/** A row of buttons of which one is pressed. @template {string} T @param {string} label @param {[T, Child][]} choices @param {T | null} value @param {(value: T) => void} onchoose */
export function segments(label, choices, value, onchoose) {
  return h(
    "div.segments",
    { role: "group", "aria-label": label },
    choices.map(([key, text]) =>
      h("button", { key, "aria-pressed": key === value, onclick: () => onchoose(key) }, text),
    ),
  );
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} ontoggle @param {Props} [props] */
export function checkbox(label, checked, ontoggle, props) {
  const onchange = (/** @type {Event} */ event) => ontoggle(fieldOf(event).checked);
  return h("label.check", props, h("input", { type: "checkbox", checked, onchange }), label);
}

/** @param {string} label @param {number | null} value @param {(value: number) => void} onset @param {Props} [props] */
export function numberField(label, value, onset, props) {
  /** @param {Event} event */
  const onchange = (event) => {
    const typed = fieldOf(event).valueAsNumber;
    if (Number.isFinite(typed)) onset(typed);
    else toast(`${label} must be a number.`, "bad");
  };
  const shown =
    value === null || Number.isInteger(value) ? (value ?? "") : Number(value.toPrecision(6));
  return h("input", {
    type: "number",
    step: "any",
    "aria-label": label,
    value: shown,
    onchange,
    ...props,
  });
}

/** Stands for one pull of a slider. */
let pull = Symbol();

/** @param {string} label @param {number} value @param {{min: number, max: number, step: number}} range @param {(value: number, gesture: symbol) => void} onslide */
export function slider(label, value, range, onslide) {
  return h("input", {
    type: "range",
    "aria-label": `${label} slider`,
    ...range,
    value,
    oninput: (/** @type {Event} */ event) => onslide(fieldOf(event).valueAsNumber, pull),
    onchange: () => (pull = Symbol()),
  });
}

/** @param {string} label @param {string} value @param {(value: string) => void} ontype */
export function searchField(label, value, ontype) {
  const oninput = (/** @type {Event} */ event) => ontype(fieldOf(event).value);
  return h("input", { type: "search", placeholder: label, "aria-label": label, value, oninput });
}

/** @param {string} caption @param {Child[]} controls */
export function labelled(caption, ...controls) {
  return h("div.labelled", null, h("span.caption", null, caption), h("div.row", null, ...controls));
}

/** A place in a file, which a click copies, or shows in the host's editor. @param {P.Place} place */
export function placeLink(place) {
  const text = placeText(place);
  if (host.hasEditor) {
    const props = { type: "button", title: `Show ${text}`, onclick: () => showPlace(place) };
    return h("button.place", props, text);
  }
  const onclick = () =>
    navigator.clipboard.writeText(text).then(
      () => toast(`Copied ${text}`),
      () => toast("The browser did not allow copying.", "bad"),
    );
  return h("button.place", { type: "button", title: `Copy ${text}`, onclick }, text);
}

/** @param {IconName} name @param {string} title @param {Child[]} advice */
export function emptyState(name, title, ...advice) {
  return h("div.empty", null, icon(name), h("strong", null, title), h("p", null, ...advice));
}

/** An option's icon in its colour. @param {{kind: P.OptionKind, name: string}} option */
export function optionMark({ kind, name }) {
  return h("span.mark", { style: tint(optionColor(name)), title: kind }, icon(kind));
}

/** @param {P.Phrase} phrase */
export function phrase({ name, args }) {
  return h(
    "span.phrase",
    null,
    name,
    args.length > 0 && h("span.args", null, `(${args.join(", ")})`),
  );
}
