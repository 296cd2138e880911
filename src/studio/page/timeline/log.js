// The chosen agent's events in words, newest first, around the moment on show.
/** @import * as P from "../protocol.js" */
import { state } from "../core/state.js";
import { showMoment } from "../core/world.js";
import { message } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { countWhile } from "../ui/numbers.js";
import { clockText, spaced } from "../ui/words.js";
import { history } from "./history.js";

const EARLIER = 60;
const LATER = 2;

/** @type {Record<string, string>} */
const VERBS = {
  start: "started",
  plan: "planned",
  no_plan: "no plan for",
  ask: "asked for",
  accept: "accepted",
  learn: "learned of",
  emit: "emitted",
  spawn: "spawned",
  despawn: "left",
};

/** @param {P.Entry} entry */
function verbOf({ kind, reason }) {
  if (kind === "stop") return spaced(reason ?? "stopped");
  if (kind === "goal_end") return `goal ${spaced(reason ?? "ended")}`;
  if (kind === "ask_end") return `request ${spaced(reason ?? "ended")}`;
  return VERBS[kind] ?? spaced(kind);
}

/** Who else it concerns, unless its arguments say so, and its detail. @param {P.Entry} entry */
function remarks({ text, target, detail }) {
  return [target && !text.includes(target) && target, detail]
    .map((part) => (part ? ` · ${part}` : ""))
    .join("");
}

/** @param {P.Entry} entry */
export function entryText(entry) {
  return `${verbOf(entry)} ${entry.text}${remarks(entry)}`;
}

/** @param {P.Entry} entry @param {boolean} later */
function line(entry, later) {
  const bad = entry.kind === "no_plan" || entry.reason === "failed";
  return h(
    "li",
    { key: entry.entry },
    h(
      "button.event",
      {
        class: classes({ later, bad, starts: entry.kind === "start" }),
        title: entryText(entry),
        "aria-current": entry.time === state.moment,
        onclick: () => showMoment(entry.time),
      },
      h("span.figure", null, clockText(entry.time)),
      h(
        "span.name",
        null,
        h("span.verb", null, verbOf(entry)),
        " ",
        entry.text,
        h("span.aside", null, message(remarks(entry))),
      ),
    ),
  );
}

export function eventLog() {
  const events = history.tracks.get(state.chosen ?? 0)?.events ?? [];
  const past = countWhile(events, ({ time }) => time <= (state.moment ?? Infinity));
  const first = Math.max(past - EARLIER, 0);
  const lines = events
    .slice(first, past + LATER)
    .map((entry, at) => line(entry, first + at >= past));
  const hint = state.chosen
    ? "Nothing has happened to it yet."
    : "Choose an agent to see its events.";
  return h(
    "ol.log.scrolls",
    { "aria-label": "Events" },
    lines.length > 0 ? lines.reverse() : h("li.hint", null, hint),
  );
}
