// What the user can do to the world, and to the choice of what is on show.
/** @import * as P from "../protocol.js" */
/** @import { Tuned, ViewName } from "./state.js" */
import { history } from "../timeline/history.js";
import { reveal } from "../timeline/window.js";
import { clamp } from "../ui/numbers.js";
import { api } from "./api.js";
import { changed, hasWorld, state } from "./state.js";
import { commanded, refresh, refreshTypes, report } from "./sync.js";

export const SPEEDS = [1 / 16, 1 / 4, 1 / 2, 1, 2, 4, 16, 64];

/** Commands go one by one, so that they take effect in the order given. */
let queue = Promise.resolve();

/** @param {P.WorldCommand} order */
export function command(order) {
  queue = queue.then(() => api.world(order).then(commanded, report));
  return queue;
}

export function togglePlay() {
  showPresent();
  command({ command: state.status?.playing ? "pause" : "play" });
}

export function step() {
  showPresent();
  command({ command: "step" });
}

export function runToNextAction() {
  if (!state.chosen) return;
  showPresent();
  command({ command: "break", id: state.chosen, names: [], once: true });
}

/** The actions and goals at whose start the chosen agent pauses the world. */
export function breakpoints() {
  const set = state.status?.breakpoints;
  return set && set.id === state.chosen ? set.names : [];
}

/** @param {string} name */
export function toggleBreakpoint(name) {
  if (breakpoints().includes(name)) removeBreakpoint(name);
  else if (state.chosen)
    command({ command: "break", id: state.chosen, names: [...breakpoints(), name] });
}

/** Whichever agent has it. @param {string} name */
export function removeBreakpoint(name) {
  const set = state.status?.breakpoints;
  if (set) command({ command: "break", id: set.id, names: set.names.filter((n) => n !== name) });
}

/** @param {1 | -1} direction */
export function changeSpeed(direction) {
  const now = state.status?.speed ?? 1;
  const speed = direction > 0 ? SPEEDS.find((s) => s > now) : SPEEDS.findLast((s) => s < now);
  if (speed) command({ command: "speed", speed });
}

/** @param {P.Id | null} id @param {string | null} label */
export function choose(id, label) {
  if (id === state.chosen) return;
  changed({ chosen: id, chosenLabel: label, entity: null, mind: null, type: null });
  refresh();
}

/** @param {ViewName} view */
export function showView(view) {
  changed({ view });
  refresh();
}

/** @param {string} type */
export function showType(type) {
  changed({ type });
  refreshTypes();
}

/** Opens a consideration in the curve editor. @param {string} type @param {Tuned} tuned */
export function tune(type, tuned) {
  changed({ view: "curves", tuned });
  showType(type);
}

/** Shows the past. A sandbox waits meanwhile, but a game goes on. @param {number} time */
export function showMoment(time) {
  const pauses = state.project?.mode === "sandbox" && state.moment === null;
  if (pauses && state.status?.playing) command({ command: "pause" });
  const moment = clamp(time, history.from, history.to);
  reveal(moment);
  changed({ moment });
  refresh();
}

export function showPresent() {
  if (!hasWorld()) return showMoment(history.to);
  reveal(null);
  changed({ moment: null });
  refresh();
}

/** Goes to the chosen agent's nearest decision or change of action. @param {1 | -1} direction @param {"decisions" | "events"} among */
export function showNeighbor(direction, among) {
  const entries = history.tracks.get(state.chosen ?? 0)?.[among] ?? [];
  const now = state.moment ?? Infinity;
  const entry =
    direction > 0
      ? entries.find(({ time }) => time > now)
      : entries.findLast(({ time }) => time < now);
  if (entry) showMoment(entry.time);
  else if (direction > 0) showPresent();
}
