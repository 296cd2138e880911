// Changes to definitions: tried in the world at once, and written when they are saved. Undo first
// takes back unsaved changes, which are kept here, and then saves, which the server keeps.
/** @import * as P from "../protocol.js" */
import { api, CONFLICT, Refused } from "./api.js";
import { changed, state } from "./state.js";
import { commanded, refresh, report } from "./sync.js";
import { toast } from "./toasts.js";

/**
 * @typedef {Extract<P.EditCommand, {command: "set"}>["value"]} Value
 * @typedef {{setting: string, value: Value, gesture: unknown}} Change
 */

/** @type {Change[]} */
let done = [];
/** @type {Change[]} */
let undone = [];
/** Values on their way to the server. A drag makes many, and only the last matters. @type {Map<string, Value>} */
const waiting = new Map();
let queue = Promise.resolve();
let tasks = 0;

/** @param {() => Promise<unknown>} task */
function enqueue(task) {
  tasks++;
  queue = queue
    .then(task)
    .catch(report)
    .then(() => {
      tasks--;
      changed();
    });
  changed();
}

/** @param {P.EditCommand} command */
async function send(command) {
  commanded(await api.edit(command));
}

/** Whether the definitions on show may lag behind what the user did. */
export function isSettling() {
  return tasks > 0 || state.typesRevision !== state.status?.revision;
}

/**
 * @param {P.Setting<unknown>} target
 * @param {Value} value
 * @param {unknown} [gesture] Changes of one gesture are undone together.
 */
export function set({ id: setting }, value, gesture = Symbol()) {
  if (done.at(-1)?.gesture === gesture && done.at(-1)?.setting === setting) done.pop();
  done.push({ setting, value, gesture });
  undone = [];

  const queued = waiting.has(setting);
  waiting.set(setting, value);
  if (queued) return;
  enqueue(async () => {
    const latest = waiting.get(setting) ?? value;
    waiting.delete(setting);
    try {
      await send({ command: "set", setting, value: latest });
    } catch (error) {
      done = done.filter((change) => change.value !== latest);
      throw error;
    }
  });
}

/** The value to show: the user's own, until the server has caught up. @template T @param {P.Setting<T>} setting */
export function valueOf(setting) {
  const change = isSettling() ? done.findLast((other) => other.setting === setting.id) : null;
  return change ? /** @type {T} */ (change.value) : setting.value;
}

/** Puts the changes that are left on top of the files as they are now. */
async function replay() {
  const values = new Map(done.map(({ setting, value }) => [setting, value]));
  await send({ command: "discard" });
  for (const [setting, value] of values) await send({ command: "set", setting, value });
}

function forgetChanges() {
  done = [];
  undone = [];
}

export function unsavedCount() {
  return state.status?.unsaved.length ?? 0;
}

/** @param {P.Setting<unknown>} setting */
export function isUnsaved({ id }) {
  return state.status?.unsaved.includes(id) ?? false;
}

export function save() {
  enqueue(async () => {
    if (unsavedCount() === 0) return;
    try {
      await send({ command: "save" });
    } catch (error) {
      if (!(error instanceof Refused && error.status === CONFLICT)) throw error;
      changed({ dialog: { kind: "conflict", message: error.message } });
      return;
    }
    forgetChanges();
    toast(`Saved ${state.status?.undo ?? "the changes"}`);
  });
}

export function discard() {
  enqueue(async () => {
    await send({ command: "discard" });
    forgetChanges();
  });
}

/** After a conflict. */
export function reapply() {
  enqueue(replay);
}

/** Not if some unsaved change was made elsewhere, or before the page was loaded: it would be lost. */
export function canReplay() {
  const unsaved = state.status?.unsaved ?? [];
  return done.length > 0 && unsaved.every((id) => done.some(({ setting }) => setting === id));
}

/** What undo would take back, in words. */
export function undoable() {
  if (canReplay()) return "the last unsaved change";
  return unsavedCount() > 0 ? null : (state.status?.undo ?? null);
}

export function redoable() {
  if (undone.length > 0) return "the last unsaved change";
  return unsavedCount() > 0 ? null : (state.status?.redo ?? null);
}

/** @param {"undo" | "redo"} command @param {string} verb */
async function travel(command, verb) {
  const what = state.status?.[command];
  if (!what) return;
  await send({ command });
  toast(`${verb} ${what}`);
}

export function undo() {
  enqueue(async () => {
    if (canReplay()) {
      undone.push(...done.splice(-1));
      await replay();
    } else if (unsavedCount() === 0) {
      undone = [];
      await travel("undo", "Undid");
    }
  });
}

export function redo() {
  enqueue(async () => {
    const change = undone.pop();
    if (!change) return unsavedCount() === 0 && travel("redo", "Redid");
    done.push(change);
    return send({ command: "set", setting: change.setting, value: change.value });
  });
}

/** Writes a test that the chosen agent picks what it picks now. */
export function addTest() {
  const id = state.chosen;
  if (!id) return;
  enqueue(async () => {
    changed({ dialog: { kind: "test", test: await api.test({ id }) } });
    forgetChanges();
    refresh();
  });
}
