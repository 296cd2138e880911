// The page's copy of the timeline, sorted by agent. It forgets what the server has forgotten.
/** @import * as P from "../protocol.js" */
/** @import { Channels, Running } from "./channels.js" */
import { countWhile } from "../ui/numbers.js";
import { place } from "./channels.js";

/**
 * An action from its start to its end, or a goal from its first plan to its end.
 * @typedef {{start: P.Entry, end: P.Entry | null}} Span
 */

/**
 * @typedef {object} Track
 * @property {P.Id} id
 * @property {string} label
 * @property {P.Entry[]} events
 * @property {Span[]} actions Of several that run at once, the one that started last.
 * @property {Channels} channels All of its actions.
 * @property {Running[]} running Those that have not ended.
 * @property {Span[]} goals
 * @property {P.Entry[]} decisions They are fetched only while the agent is chosen.
 * @property {number} last The newest entry that was looked at for `decisions`.
 */

/** @param {Span[]} spans @param {P.Entry} entry */
function close(spans, entry) {
  const last = spans.at(-1);
  if (last && !last.end) last.end = entry;
}

/** @param {Span[]} spans @param {P.Entry} entry */
function open(spans, entry) {
  close(spans, entry);
  spans.push({ start: entry, end: null });
}

/** What it ran inside or beside comes to the fore again. @param {Track} track @param {P.Entry} entry */
function stop({ running, actions }, entry) {
  const alike = running.filter(
    ({ span: { start } }) => start.name === entry.name && start.parent === entry.parent,
  );
  // Its arguments read otherwise if an entity among them is gone.
  const ended = alike.findLast(({ span }) => span.start.text === entry.text) ?? alike.at(-1);
  if (!ended) return;
  ended.span.end = entry;
  const at = running.indexOf(ended);
  running.splice(at, 1);
  if (at < running.length) return;
  // One that came to the fore only to end needs no span for that.
  const shown = actions.at(-1);
  if (shown && shown.start.kind === "stop" && shown.start.time === entry.time) actions.pop();
  close(actions, entry);
  const outer = running.at(-1)?.span.start;
  if (outer) open(actions, { ...entry, name: outer.name, text: outer.text });
}

/** @param {Track} track @param {P.Entry} entry */
function add(track, entry) {
  const { kind, text } = entry;
  track.events.push(entry);
  const goal = track.goals.at(-1);
  const isAboutGoal = goal?.end === null && goal.start.text === text;
  if (kind === "start") {
    const outer = track.running.findLast(({ span }) => span.start.name === entry.parent);
    track.running.push(place(track.channels, entry, outer));
    open(track.actions, entry);
  }
  if (kind === "stop") stop(track, entry);
  const isLast = kind === "despawn" || kind === "unwatched";
  if (isLast) {
    for (const { span } of track.running) span.end = entry;
    track.running = [];
    close(track.actions, entry);
  }
  if (kind === "plan" && !isAboutGoal) open(track.goals, entry);
  if ((kind === "goal_end" && isAboutGoal) || isLast) close(track.goals, entry);
}

/** @param {Track} track @param {number} time */
function forgetBefore(track, time) {
  for (const entries of [track.decisions, track.events]) {
    entries.splice(
      0,
      countWhile(entries, (entry) => entry.time < time),
    );
  }
  for (const spans of [track.actions, track.goals, ...[...track.channels.values()].flat()]) {
    spans.splice(
      0,
      countWhile(spans, ({ end }) => end !== null && end.time < time),
    );
  }
}

export const history = {
  from: 0,
  to: 0,
  /** The number of the newest entry. */
  last: 0,
  /** @type {Map<P.Id, Track>} */
  tracks: new Map(),

  clear() {
    this.from = this.to = this.last = 0;
    this.tracks = new Map();
  },

  /** @param {P.Id} id @param {string} label @returns {Track} */
  trackOf(id, label) {
    const track = this.tracks.get(id) ?? {
      id,
      label,
      events: [],
      actions: [],
      channels: new Map(),
      running: [],
      goals: [],
      decisions: [],
      last: 0,
    };
    this.tracks.set(id, track);
    return track;
  },

  /** @param {P.Id} id @param {P.Timeline} timeline Of that agent. */
  takeDecisions(id, { entries }) {
    for (const entry of entries) {
      const track = this.trackOf(id, entry.label);
      if (entry.kind === "decision") track.decisions.push(entry);
      track.last = entry.entry;
    }
  },

  /** @param {P.Timeline} timeline Of every agent. */
  takeEvents({ from, to, entries }) {
    for (const entry of entries) {
      const { id, label, kind } = entry;
      if (id && kind !== "decision") add(this.trackOf(id, label), entry);
      this.last = entry.entry;
    }
    if (from > this.from) {
      for (const track of this.tracks.values()) {
        forgetBefore(track, from);
        if (track.decisions.length + track.events.length === 0) this.tracks.delete(track.id);
      }
    }
    this.from = from;
    this.to = to;
  },

  /** An agent's last decision up to a time. @param {P.Id} id @param {number} time @returns {P.Entry | undefined} */
  decisionAt(id, time) {
    const decisions = this.tracks.get(id)?.decisions ?? [];
    return decisions[countWhile(decisions, (entry) => entry.time <= time) - 1];
  },
};
