// The curve editor, and the list of what it can open.
/** @import * as P from "../protocol.js" */
import { isUnsaved, set, valueOf } from "../core/edits.js";
import { canEdit, mindOfShownType, shownType, state } from "../core/state.js";
import { tune } from "../core/world.js";
import { typePane } from "../shell/types.js";
import {
  button,
  emptyState,
  fieldOf,
  labelled,
  message,
  numberField,
  optionMark,
  placeLink,
  segments,
  slider,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberText } from "../ui/words.js";
import { counterpart } from "./counterpart.js";
import { convert, curveFields } from "./fields.js";
import { plot } from "./plot.js";
import { alongCurve, sparkline } from "./sparkline.js";
import { openPlace, Subject, tunableOptions } from "./subject.js";

/** @param {P.Setting<unknown>[]} settings */
function unsavedDot(...settings) {
  return (
    settings.some(isUnsaved) &&
    h("span.unsaved", { role: "img", "aria-label": "Not saved", title: "Not saved" })
  );
}

/** @param {P.AgentType} type @param {P.Option} option */
function optionGroup(type, option) {
  const { kind, name, priority, considerations } = option;
  const place = openPlace();
  const best = mindOfShownType()?.options.find(
    (other) => other.kind === kind && other.name === name,
  );
  const open = (/** @type {number} */ index) => () =>
    tune(type.name, { kind, option: name, consideration: index });
  const isOpen = place?.option === option;
  const items = considerations.map((consideration, index) => {
    const reading = counterpart(consideration, considerations, best?.considerations ?? []);
    const mark = reading && { along: alongCurve(reading, consideration), score: reading.score };
    return h(
      "button.item",
      { "aria-current": isOpen && place.index === index, onclick: open(index) },
      sparkline(consideration.samples, mark),
      h("span.name", null, consideration.name),
      unsavedDot(consideration.curve, consideration.bookends),
    );
  });
  return h(
    "li",
    { key: `${kind} ${name}` },
    h(
      "button.item.head",
      { "aria-current": isOpen && items.length === 0, onclick: open(0) },
      optionMark(option),
      h("span.name", null, name),
      unsavedDot(priority),
      h(
        "span.figure",
        { title: "Priority" },
        typeof priority.value === "number" ? `× ${numberText(priority.value)}` : "× …",
      ),
    ),
    items,
  );
}

export function curvesSide() {
  const type = shownType();
  const groups = type ? tunableOptions().map((option) => optionGroup(type, option)) : [];
  return typePane(
    h("ul.tunables.scrolls", { "aria-label": "Options and their considerations" }, groups),
  );
}

/** The slider's end, which moves only when a typed priority is beyond it. */
let highestPriority = 3;

/** @param {P.Option} option */
function priorityField({ name, priority }) {
  const value = valueOf(priority);
  const caption = `Priority of ${name}`;
  if (typeof value === "string")
    return labelled(caption, h("code.expression", { title: value }, value));
  if (value > highestPriority) highestPriority = Math.ceil(value * 2);
  /** @param {number} next @param {unknown} [gesture] */
  const change = (next, gesture) => set(priority, next, gesture);
  const range = { min: 0, max: highestPriority, step: 0.05 };
  return labelled(
    caption,
    slider("Priority", value, range, change),
    numberField("Priority", value, change),
  );
}

/** Each is a number or a constant's name. @param {P.Consideration} consideration */
function bookendFields({ bookends, written_bookends, span }) {
  const ends = written_bookends ?? bookends.value;
  if (!ends)
    return labelled(
      "Bookends",
      button("Add bookends", () => set(bookends, span)),
    );
  /** @param {0 | 1} side @param {string} label */
  const field = (side, label) => {
    /** @param {Event} event */
    const onchange = (event) => {
      const text = fieldOf(event).value.trim();
      const end = text && Number.isFinite(Number(text)) ? Number(text) : text;
      set(bookends, side === 0 ? [end, ends[1]] : [ends[0], end]);
    };
    const title = `A number or a constant; now ${bookends.value?.[side]}`;
    const size = Math.min(Math.max(String(ends[side]).length, 3), 14);
    return h("input", {
      type: "text",
      "aria-label": label,
      title,
      size,
      spellcheck: "false",
      value: ends[side],
      onchange,
    });
  };
  return labelled(
    "Bookends",
    field(0, "Low bookend"),
    h("span.aside", null, "to"),
    field(1, "High bookend"),
  );
}

/** @param {Subject} subject */
function presets(subject) {
  const choices = (state.project?.presets ?? []).map(({ name, help, samples }) =>
    h(
      "button.preset",
      {
        key: name,
        title: `${name}: ${help}`,
        "aria-label": name,
        "aria-pressed": name === subject.name,
        onclick: () => subject.setCurve(name),
      },
      sparkline(samples),
    ),
  );
  return h(
    "fieldset.presets",
    { "aria-label": "Presets", disabled: !subject.editable },
    h("span.caption", null, "Presets"),
    choices,
  );
}

/** Warns that a change reaches further than this option. @param {P.Setting<unknown>} setting */
function sharers({ users }) {
  const title = `A change applies to:\n${users.join("\n")}`;
  return users.length > 1 && h("span.chip", { title }, `used in ${users.length} places`);
}

/** @param {P.Option} option @param {Subject} subject */
function editor(option, subject) {
  const { consideration, name, keyCurve } = subject;
  const forms = segments(
    "Form of the curve",
    [
      ["keys", "Keys"],
      ["formula", "Formula"],
    ],
    keyCurve ? "keys" : "formula",
    (form) => convert(subject, form),
  );
  return [
    h(
      "header",
      null,
      h(
        "div.row",
        null,
        h("h2", null, consideration.name),
        name && h("span.chip.accent", null, name),
        sharers(consideration.curve),
        placeLink(consideration.curve.place),
      ),
      consideration.doc && h("p.doc", null, message(consideration.doc)),
    ),
    h(
      "fieldset.fields",
      { disabled: !canEdit() },
      labelled("Form", forms),
      bookendFields(consideration),
      priorityField(option),
    ),
    h("div.board", null, plot(subject), presets(subject)),
    curveFields(subject),
  ];
}

/** @param {P.Option} option */
function priorityOnly(option) {
  return [
    h(
      "header",
      null,
      h("div.row", null, h("h2", null, option.name), placeLink(option.place)),
      option.doc && h("p.doc", null, message(option.doc)),
    ),
    h("fieldset.fields", { disabled: !canEdit() }, priorityField(option)),
    emptyState(
      "curve",
      "No considerations",
      message(
        "Its score is its priority. Give it `considerations:` to make that depend on the world.",
      ),
    ),
  ];
}

export function curvesView() {
  const place = openPlace();
  if (!place) {
    return emptyState(
      "curve",
      "Nothing to tune",
      "Curves appear here once an agent has an action or a goal to score.",
    );
  }
  const { option, index } = place;
  return h(
    "div.editor",
    null,
    option.considerations.length > 0
      ? editor(option, new Subject(option, index))
      : priorityOnly(option),
  );
}
