// Every option with its score, or why it was dropped, and the considerations behind it.
/** @import * as P from "../protocol.js" */
import { changed, hasWorld, isPast, state } from "../core/state.js";
import { breakpoints, toggleBreakpoint, tune } from "../core/world.js";
import { counterpart } from "../curves/counterpart.js";
import { alongCurve, sparkline } from "../curves/sparkline.js";
import { ask } from "../questions/asked.js";
import { emptyState, message, optionMark, phrase } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { optionColor, tint } from "../ui/theme.js";
import { briefly, counted, numberText, phraseText, scoreText, spaced } from "../ui/words.js";
import { channelsText } from "./stack.js";

/** How many options of one name are listed before the rest are folded away. */
const MOST_ALIKE = { Ranking: 3, Dropped: 1 };

/** The options that the user has opened or shut. The picked one is open otherwise. @type {Map<string, boolean>} */
const opened = new Map();
/** @type {Set<string>} */
const unfolded = new Set();

/** @param {P.Mind} mind @param {{kind: P.OptionKind, name: string}} option */
function definitionOf(mind, { kind, name }) {
  return state.types
    .get(mind.type)
    ?.options.find((other) => other.kind === kind && other.name === name);
}

/** A recorded reading brings the curve of its time. @param {P.Reading} reading @param {P.Consideration} [consideration] */
function curveOf(reading, consideration) {
  const samples = reading.samples ?? consideration?.samples;

  return (
    samples &&
    sparkline(samples, { along: alongCurve(reading, consideration), score: reading.score })
  );
}

/** @param {P.Mind} mind @param {P.RankedOption} option */
function considerations(mind, option) {
  const defined = definitionOf(mind, option)?.considerations ?? [];
  return option.considerations.map((reading) => {
    const consideration = counterpart(reading, option.considerations, defined);
    const index = consideration ? defined.indexOf(consideration) : 0;
    const { kind, name } = option;
    const input = reading.expression ?? consideration?.input;
    return h(
      "button.reading",
      {
        class: classes({ veto: reading.score === 0 }),
        disabled: !consideration,
        title: consideration && [consideration.doc, "Click to open its curve."].join("\n").trim(),
        onclick: () => tune(mind.type, { kind, option: name, consideration: index }),
      },
      curveOf(reading, consideration),
      h(
        "span.what",
        null,
        h("span.name", null, reading.name),
        h(
          "span.source",
          null,
          h("code", null, input && input !== reading.name ? input : "input"),
          h("span.value", null, numberText(reading.input)),
        ),
      ),
      h("span.figure", null, scoreText(reading.score)),
    );
  });
}

/** The named expressions, loops, keys and columns behind its score. @param {P.RankedOption} option */
function readouts({ readings }) {
  const rows = readings.map(({ name, value }) =>
    h("li", null, h("code", { title: name }, name), h("span", { title: value }, briefly(value))),
  );
  return rows.length > 0 && h("ul.readouts", { "aria-label": "Values" }, rows);
}

/** A recorded decision does not hold the factor, which may have been edited since. @param {P.Option} [definition] */
function inertiaText(definition) {
  if (!definition || isPast()) return "with inertia";
  return definition.inertia !== 0 && `× ${numberText(1 + definition.inertia)} for inertia`;
}

/** @param {P.Mind} mind @param {P.RankedOption} option @param {boolean} picked */
function workings(mind, option, picked) {
  const definition = definitionOf(mind, option);
  const doc = definition?.doc;
  const runs = option.running && !option.dropped;
  const facts = [
    (option.priority !== null || !option.dropped) && `priority ${numberText(option.priority)}`,
    option.profile && `by the profile ${option.profile}`,
    !option.dropped && option.considerations.length === 0 && "no considerations",
    !option.dropped && optionsIn(mind, option).length > 0 && "× the score of its leading option",
    runs && definition?.rescores === false && "scored when it started",
    runs && inertiaText(definition),
  ];
  return h(
    "div.workings",
    null,
    doc && h("p.doc", null, message(doc)),
    considerations(mind, option),
    readouts(option),
    h("p.facts", null, facts.filter(Boolean).join(" · ")),
    !picked && hasWorld() && whyNot(option),
  );
}

/** @param {P.RankedOption} option */
function whyNot(option) {
  const onclick = () => ask({ kind: "why", option: phraseText(option) });
  return h("button.link.why-not", { onclick }, "Why not this?");
}

/** @param {string} name */
function breakpoint(name) {
  const label = `Pause when ${name} starts`;
  return h("button.breakpoint", {
    title: label,
    "aria-label": label,
    "aria-pressed": breakpoints().includes(name),
    disabled: !hasWorld(),
    onclick: () => toggleBreakpoint(name),
  });
}

/** The options of a group, or without one the agent's own. @param {P.Mind} mind @param {P.RankedOption} [group] */
function optionsIn({ options }, group) {
  const depth = group ? group.depth + 1 : 0;
  const later = options.slice(group ? options.indexOf(group) + 1 : 0);
  const end = later.findIndex((option) => option.depth < depth);
  return later.slice(0, end < 0 ? undefined : end).filter((option) => option.depth === depth);
}

/** Where options stand: the keys of the groups around them, whether all of those are picked, and whether the nearest runs. @typedef {{path: string, taken: boolean, started: boolean}} Within */

/** @param {P.Mind} mind @param {P.RankedOption} option */
function isUnderWay({ stack }, { name }) {
  return stack?.some((running) => running.name === name && !running.leaving) ?? false;
}

/** @param {P.Mind} mind @param {P.RankedOption} option @param {number} best @param {Within} within @returns {import("../ui/dom.js").Shape} */
function row(mind, option, best, within) {
  const key = `${within.path}${option.kind} ${phraseText(option)}`;
  const { running, dropped, why, score } = option;
  const picked = option.picked && within.taken;
  const started = isUnderWay(mind, option);
  const inner = optionsIn(mind, option);
  const open = opened.get(key) ?? picked;
  const onclick = () => {
    opened.set(key, !open);
    changed();
  };
  const style = {
    ...tint(optionColor(option.name)),
    "--filled": `${dropped ? 0 : (100 * score) / best}%`,
  };
  return h(
    "li.option",
    { key, class: classes({ picked, dropped }), style },
    breakpoint(option.name),
    h(
      "button.summary",
      { "aria-expanded": open, onclick },
      optionMark(option),
      phrase(option),
      !dropped && option.tier !== 0 && h("span.chip", null, `tier ${option.tier}`),
      option.channels && h("span.chip", null, channelsText(option.channels)),
      running
        ? h("span.chip.good", null, "running")
        : picked && h("span.chip.accent", null, "picked"),
      !dropped && h("span.score", null, scoreText(score)),
      icon("down"),
      dropped ? h("span.why", null, message(why ?? spaced(dropped))) : h("span.bar"),
      picked &&
        within.started &&
        !started &&
        mind.hindrance &&
        h("span.why.hindrance", null, "Not started: ", message(mind.hindrance)),
    ),
    open && workings(mind, option, picked),
    open &&
      inner.length > 0 &&
      list(
        mind,
        inner,
        "Ranking",
        { path: `${key}/`, taken: picked, started },
        `Options of ${option.name}`,
      ),
  );
}

/** @param {string} group @param {string} name @param {number} count */
function fold(group, name, count) {
  const onclick = () => {
    if (!unfolded.delete(group)) unfolded.add(group);
    changed();
  };
  const label = unfolded.has(group) ? `Fewer of ${name}` : `${count} more of ${name}`;
  return h("li.fold", { key: `fold ${group}` }, h("button.link", { onclick }, label));
}

/** @param {P.Mind} mind @param {P.RankedOption[]} options @param {keyof MOST_ALIKE} label @param {Within} within @param {string} title */
function list(
  mind,
  options,
  label,
  within = { path: "", taken: true, started: true },
  title = label,
) {
  const most = MOST_ALIKE[label];
  const best = Math.max(1, ...options.map(({ score }) => score));
  /** @type {Map<string, number>} */
  const seen = new Map();
  const rows = options.map((option) => {
    const group = `${within.path}${label} ${option.name}`;
    const alike = options.filter(({ name }) => name === option.name).length;
    const nth = (seen.get(group) ?? 0) + 1;
    seen.set(group, nth);
    const shown = unfolded.has(group) || alike <= most + 1 ? alike : most;
    return [
      (nth <= shown || option.picked || option.running) && row(mind, option, best, within),
      nth === shown && alike > most + 1 && fold(group, option.name, alike - most),
    ];
  });
  return h("ol.options", { "aria-label": title }, rows);
}

/** @param {P.Mind} mind */
function allDropped({ type }) {
  const left = state.types.get(type)?.default_action;
  return `Every option is dropped${left ? `, which leaves the default action, \`${left}\`` : ""}.`;
}

/** @param {P.Mind} mind */
export function ranking(mind) {
  if (mind.options.length === 0) {
    return emptyState(
      "action",
      "No options",
      "It has no action to score, and no goal that is unmet.",
    );
  }
  const left = optionsIn(mind).filter(({ dropped }) => !dropped);
  const dropped = optionsIn(mind).filter((option) => option.dropped);
  return h(
    "div.ranking",
    null,
    left.length > 0 ? list(mind, left, "Ranking") : h("p.hint", null, message(allDropped(mind))),
    dropped.length > 0 && [h("h3", null, "Dropped"), list(mind, dropped, "Dropped")],
    mind.omitted > 0 && h("p.hint", null, `And ${counted(mind.omitted, "more option")}.`),
  );
}
