// The chosen agent's events in words, newest first, around the moment on show.
/** @import * as P from "../protocol.js" */
import { hasWorld, state } from "../core/state.js";
import { leadOf, showMoment } from "../core/world.js";
import { message } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { entityLink } from "../ui/links.js";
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
  no_start: "could not start",
  unwatched: "not recorded from here on",
  ask: "asked for",
  accept: "accepted",
  learn: "learned of",
  emit: "emitted",
  become: "became",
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
function remarks({ text, action, parent, target, detail }) {
  return [
    action && `from ${action}`,
    parent && `in ${parent}`,
    target && !text.includes(target) && target,
    detail,
  ]
    .map((part) => (part ? ` · ${part}` : ""))
    .join("");
}

/** @param {P.Entry} entry */
export function entryText(entry) {
  return `${verbOf(entry)} ${entry.text}${remarks(entry)}`;
}

/** @param {P.Entry} entry @param {boolean} later */
function line(entry, later) {
  const bad = ["no_plan", "no_start"].includes(entry.kind) || entry.reason === "failed";
  return h(
    "li",
    { key: entry.entry },
    h(
      "button.event",
      {
        class: classes({ later, bad, starts: entry.kind === "start" }),
        title: entryText(entry),
        "aria-current": leadOf(entry) === 0,
        onclick: () => showMoment(entry.time, entry.entry),
      },
      h("span.figure", null, clockText(entry.time)),
      h(
        "span.name",
        null,
        h("span.verb", null, verbOf(entry)),
        " ",
        entry.text,
        entry.action && h("span.aside", null, ` from ${entry.action}`),
        entry.parent && h("span.aside", null, ` in ${entry.parent}`),
        entry.detail && h("span.aside", null, " · ", message(entry.detail)),
      ),
    ),
    entry.target && entityLink(entry.target),
  );
}

/** What the log cannot tell, or else why it is empty. @param {boolean} isEmpty */
function hintText(isEmpty) {
  const since = state.recordedSince;
  if (!state.chosen) return "Choose an agent to see its events.";
  if (since === undefined) return null;
  if (since === null) return "Its decisions are not recorded.";
  if (hasWorld() && since > history.from) return `It is recorded from ${clockText(since)} on.`;
  if (history.from > 0) return `The timeline holds nothing before ${clockText(history.from)}.`;
  return isEmpty ? "Nothing has happened to it yet." : null;
}

export function eventLog() {
  const events = history.tracks.get(state.chosen ?? 0)?.events ?? [];
  const past = countWhile(events, (entry) => leadOf(entry) <= 0);
  const first = Math.max(past - EARLIER, 0);
  const lines = events
    .slice(first, past + LATER)
    .map((entry, at) => line(entry, first + at >= past));
  const hint = first === 0 && hintText(lines.length === 0);
  return h(
    "ol.log.scrolls",
    { "aria-label": "Events" },
    lines.reverse(),
    hint && h("li.hint", null, hint),
  );
}
