// Keeps the state up with the server. Frames, definitions and details each go at their own pace, so
// that a slow one does not hold up the others.
/** @import * as P from "../protocol.js" */
import { camera } from "../map/camera.js";
import { scene } from "../map/scene.js";
import { history } from "../timeline/history.js";
import { reveal } from "../timeline/window.js";
import { optionColor } from "../ui/theme.js";
import { api, NO_ANSWER, NOT_ADMITTED, Refused } from "./api.js";
import { Loop } from "./loop.js";
import { changed, hasWorld, isPast, shownInfluence, state } from "./state.js";
import { toast } from "./toasts.js";

/** In a frame. */
const MOST_ENTITIES = 2000;

const IDLE_PERIOD = 400;
/** A game that hears nothing for some seconds takes the browser for gone, and resumes. */
const AWAY_PERIOD = 1000;

/** Answers can overtake each other, so one that was asked for before a command is not believed. */
let commands = 0;
let mustChoose = true;

/** @param {P.Status} status */
function takeStatus(status) {
  const before = state.status;
  state.status = status;
  if (before && before.run !== status.run) forgetRun();
  if (before?.revision !== status.revision) definitions.wake();
  // While it plays, the details bring the clock along.
  if (!status.playing && before?.time !== status.time) details.wake();
  if (JSON.stringify({ ...before, time: 0 }) !== JSON.stringify({ ...status, time: 0 })) changed();
}

function forgetRun() {
  scene.clear();
  history.clear();
  reveal(null);
  mustChoose = true;
  frames.wake();
  changed({ chosen: null, entity: null, mind: null, moment: null });
}

/** Takes in the answer to a command. @param {P.Status} status */
export function commanded(status) {
  commands++;
  takeStatus(status);
  refresh();
}

/** Asks at once for what is on show. */
export function refresh() {
  frames.wake();
  details.wake();
}

/** The first agent of the commonest kind, and among equals of the one with most to decide. */
function mostTellingAgent() {
  const { kind, kinds } = scene.roster;
  const ranked = kinds
    .map(({ type }, at) => ({
      first: kind.indexOf(at),
      agents: type ? kind.filter((other) => other === at).length : 0,
      options: state.types.get(type ?? "")?.options.filter(({ competes }) => competes).length ?? 0,
    }))
    .filter(({ agents }) => agents > 0)
    .sort((a, b) => b.agents - a.agents || b.options - a.options);
  return ranked.at(0)?.first ?? -1;
}

/** Chooses the entity that was chosen before, or else another once the types are known. */
function chooseAgain() {
  const { ids, labels } = scene.roster;
  if (!mustChoose || ids.length === 0 || !state.project) return;
  let index = labels.indexOf(state.chosenLabel ?? "");
  if (index < 0 && !typesOnShow(state.project).every((name) => state.types.has(name))) return;
  if (index < 0) index = mostTellingAgent();
  mustChoose = false;
  if (index >= 0) changed({ chosen: ids[index], chosenLabel: labels[index] });
  details.wake();
}

async function syncFrame() {
  const { moment } = state;
  const asked = commands;
  const frame = await api.frame({
    id: state.chosen,
    roster: scene.frame ? scene.roster.number : null,
    view: (scene.frame?.total ?? 0) > MOST_ENTITIES ? camera.view().join() : null,
    map: state.view === "map" ? shownInfluence() : null,
    time: moment,
  });
  if (state.connection !== "open") changed({ connection: "open" });
  if (asked !== commands) return;
  takeStatus(frame.status);
  if (!frame.roster && !scene.frame) return;
  scene.take(frame, frame.status.playing && moment === null);
  chooseAgain();
  if (frame.roster || !frame.status.playing) changed();
}

/** @param {P.Project} project */
function typesOnShow({ types }) {
  const agents = scene.roster.kinds.map(({ type }) => type);
  const wanted = [types.at(0), state.type, state.mind?.type, ...agents];
  return types.filter((name) => wanted.includes(name));
}

async function syncDefinitions() {
  if (!state.status) return;
  const { revision } = state.status;
  const stale = revision !== state.typesRevision;
  const project =
    state.project && !stale && !state.project.checking ? state.project : await api.project();
  const names = typesOnShow(project).filter((name) => stale || !state.types.has(name));
  if (project === state.project && names.length === 0) return;
  const types = stale ? new Map() : state.types;
  for (const type of await Promise.all(names.map(api.type))) {
    if (!type) continue;
    types.set(type.name, type);
    // Colours are handed out in the files' order, and so are the same on each visit.
    for (const { name } of type.options) optionColor(name);
  }
  changed({ project, types, typesRevision: revision });
  chooseAgain();
  details.wake();
}

/** Asks at once for a type that has come on show. */
export function refreshTypes() {
  definitions.wake();
}

/** Everyone's events, and the chosen agent's decisions. */
async function syncHistory() {
  const { chosen, status } = state;
  const [all, own] = await Promise.all([
    api.timeline(null, history.last),
    chosen ? api.timeline(chosen, history.tracks.get(chosen)?.last ?? 0) : null,
  ]);
  if (status?.run !== state.status?.run) return;
  if (chosen && own) history.takeDecisions(chosen, own);
  if (all) history.takeEvents(all);
  if (all?.more || own?.more) details.wake();
}

/** @param {P.Id} id */
async function mindOnShow(id) {
  if (!isPast()) return state.entity?.type ? api.mind(id) : null;
  const decision = history.decisionAt(id, state.moment ?? Infinity);
  return decision ? api.mind(id, decision.entry) : null;
}

async function syncDetails() {
  if (!state.project || !state.status) return;
  const { chosen } = state;
  const [entity, shared] = await Promise.all([
    hasWorld() && chosen ? api.entity(chosen) : null,
    hasWorld() ? api.entity(null) : null,
    syncHistory(),
  ]);
  if (chosen !== state.chosen) return;
  Object.assign(state, { entity, shared });
  const mind = chosen ? await mindOnShow(chosen) : null;
  if (chosen !== state.chosen) return;
  changed({ mind });
}

/** Tells the user of a request that failed. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refused)) reportError(error);
  else if (error.status === NO_ANSWER) disconnect("lost");
  else if (error.status === NOT_ADMITTED) disconnect("refused");
  else toast(error.message, "bad");
}

/** @param {"lost" | "refused"} connection */
function disconnect(connection) {
  changed({ connection, typesRevision: -1 });
}

/** @param {number} busy The period while the world runs. */
function pace(busy) {
  return () => {
    if (document.hidden || ["lost", "refused"].includes(state.connection)) return AWAY_PERIOD;
    return state.status?.playing ? busy : IDLE_PERIOD;
  };
}

const frames = new Loop(syncFrame, pace(50), report);
const details = new Loop(syncDetails, pace(125), report);
const definitions = new Loop(syncDefinitions, pace(IDLE_PERIOD), report);

export function startSync() {
  for (const loop of [frames, details, definitions]) loop.run();
  document.addEventListener("visibilitychange", refresh);
}
