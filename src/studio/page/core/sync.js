// Keeps the state up with the server. Frames, definitions and details each go at their own pace, so
// that a slow one does not hold up the others.
/** @import * as P from "../protocol.js" */
import { camera } from "../map/camera.js";
import { scene } from "../map/scene.js";
import { history } from "../timeline/history.js";
import { reveal } from "../timeline/window.js";
import { optionColor, typeColor } from "../ui/theme.js";
import { api, NO_ANSWER, NOT_ADMITTED, Refused } from "./api.js";
import { Loop } from "./loop.js";
import {
  changed,
  hasWorld,
  isPast,
  shownInfluence,
  shownTableName,
  shownTypeName,
  state,
} from "./state.js";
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
  changed({ chosen: null, entity: null, mind: null, moment: null, entry: null, matches: null });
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

/** Looks beyond the frame, which may be a sample. @param {string} label @returns {Promise<P.Id | undefined>} */
export async function idOfLabel(label) {
  const { ids, labels } = scene.roster;
  if (labels.includes(label)) return ids[labels.indexOf(label)];
  const found = hasWorld() ? (await api.find(label))?.roster : null;
  if (found?.labels[0] === label) return found.ids[0];
  const recorded = [...(state.project?.trace?.agents ?? []), ...history.tracks.values()];
  return recorded.find((agent) => agent.label === label)?.id;
}

/** In a trace, only some may have decisions. @param {P.Project} project */
function firstChoice({ trace }) {
  const index = mostTellingAgent();
  const telling = { id: scene.roster.ids[index], label: scene.roster.labels[index] };
  const recorded = trace?.agents ?? [];
  return recorded.find(({ id }) => id === telling.id) ?? recorded.at(0) ?? (index >= 0 && telling);
}

/** Chooses the entity that was chosen before, or else another once the types are known. */
async function chooseAgain() {
  const { project, chosenLabel: label, status } = state;
  if (!mustChoose || !scene.frame?.total || !project) return;
  const id = label && (await idOfLabel(label));
  if (!mustChoose || status?.run !== state.status?.run) return;
  if (!id && !typesOnShow(project).every((name) => state.types.has(name))) return;
  const choice = id ? { id, label } : firstChoice(project);
  mustChoose = false;
  // The user may have been quicker.
  if (choice && !state.chosen) changed({ chosen: choice.id, chosenLabel: choice.label });
  refresh();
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
  if (frame.level?.name !== state.level?.name) definitions.wake();
  if (frame.roster || !frame.status.playing) changed();
  await chooseAgain();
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
  const levelName = scene.frame?.level?.name;
  const hasLevel = !stale && levelName === state.level?.name;
  if (project === state.project && names.length === 0 && hasLevel) return;
  const level = hasLevel ? state.level : levelName ? await api.level(levelName) : null;
  const types = stale ? new Map() : state.types;
  for (const type of await Promise.all(names.map(api.type))) if (type) types.set(type.name, type);
  // Colours are handed out in the files' order, whoever happens to be on show.
  for (const name of project.options) optionColor(name);
  for (const name of project.types) typeColor(name);
  changed({ project, types, level, typesRevision: revision });
  await chooseAgain();
  details.wake();
}

async function syncGraph() {
  const [type, revision] = [shownTypeName(), state.typesRevision];
  if (state.view !== "graph" || !type) return;
  if (state.graph?.type === type && state.graph.revision === revision) return;
  const graph = await api.graph(type);
  changed({ graph: graph && { ...graph, type, revision } });
}

async function syncTable() {
  const query = {
    name: shownTableName(),
    text: state.tableQuery.text.trim(),
    from: state.tableQuery.from,
  };
  const asked = JSON.stringify([query, state.typesRevision]);
  if (state.view !== "tables" || !query.name || state.table?.asked === asked) return;
  const table = await api.table(query);
  // A save may have taken the rows of this page away.
  if (table?.rows.length === 0 && query.from > 0) state.tableQuery.from = 0;
  else changed({ table: table && { ...table, from: query.from, asked } });
}

async function syncCost() {
  if (state.view === "cost" && hasWorld()) changed({ cost: await api.cost() });
}

async function syncMatches() {
  const text = state.search.trim();
  const isSample = (scene.frame?.total ?? 0) > scene.roster.ids.length;
  const matches = text && isSample && !isPast() ? await api.find(text) : null;
  if (matches || state.matches) changed({ matches: matches && { ...matches, text } });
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
  if (chosen === state.chosen) state.recordedSince = own?.since;
  if (all) history.takeEvents(all);
  if (all?.more || own?.more) details.wake();
}

/** @param {P.Id} id */
async function mindOnShow(id) {
  if (!isPast()) return state.entity?.type ? api.mind(id) : null;
  return api.mind(id, state.entry ? { entry: state.entry } : { time: state.moment });
}

async function syncDetails() {
  if (!state.project || !state.status) return;
  const { chosen } = state;
  const [entity, shared] = await Promise.all([
    hasWorld() && chosen ? api.entity(chosen) : null,
    hasWorld() ? api.entity(null) : null,
    syncHistory(),
    syncMatches(),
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
const definitions = new Loop(
  () => syncDefinitions().then(syncGraph).then(syncTable).then(syncCost),
  pace(IDLE_PERIOD),
  report,
);

export function startSync() {
  for (const loop of [frames, details, definitions]) loop.run();
  document.addEventListener("visibilitychange", refresh);
}
