// Changes to definitions: tried in the world at once, and written when they are saved. Undo first
// takes back unsaved changes, which are kept here, and then saves, which the server keeps.
/** @import * as P from "../protocol.js" */
import { api, CONFLICT, IMPOSSIBLE, Refused } from "./api.js";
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
      // Files with errors, or that cannot be written, leave nothing to choose between.
      if (!(await api.frame({})).status.conflict) throw error;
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
export function keep() {
  enqueue(() => send({ command: "keep" }));
}

/** What undo would take back, in words. */
export function undoable() {
  if (done.length > 0) return "the last unsaved change";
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

/** If the server refuses, the change stays on the list. @param {Change} change The last one. */
async function takeBack(change) {
  const { setting } = change;
  const earlier = done.findLast((other) => other !== change && other.setting === setting);
  await send(
    earlier ? { command: "set", setting, value: earlier.value } : { command: "unset", setting },
  );
  done = done.filter((other) => other !== change);
  undone.push(change);
}

export function undo() {
  enqueue(async () => {
    const change = done.at(-1);
    if (change) {
      await takeBack(change);
    } else if (unsavedCount() === 0) {
      undone = [];
      await travel("undo", "Undid");
    }
  });
}

export function redo() {
  enqueue(async () => {
    const change = undone.at(-1);
    if (change) {
      await send({ command: "set", setting: change.setting, value: change.value });
      undone.pop();
      done.push(change);
    } else if (unsavedCount() === 0) {
      await travel("redo", "Redid");
    }
  });
}

/** Writes a test that the chosen agent picks what it picks now. */
export function addTest() {
  const id = state.chosen;
  if (!id) return;
  enqueue(async () => {
    try {
      changed({ dialog: { kind: "test", test: await api.test({ id }) } });
    } catch (error) {
      if (!(error instanceof Refused && error.status === IMPOSSIBLE)) throw error;
      // The reasons take longer to read than a toast lasts.
      changed({ dialog: { kind: "no test", message: error.message } });
      return;
    }
    forgetChanges();
    refresh();
  });
}
