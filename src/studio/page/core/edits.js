// Changes to definitions: tried in the world at once, and written when they are saved. The server
// keeps every step, so undo outlasts the page.
/** @import * as P from "../protocol.js" */
import { api, CONFLICT, IMPOSSIBLE, Refused } from "./api.js";
import { changed, state } from "./state.js";
import { commanded, refresh, report } from "./sync.js";
import { toast } from "./toasts.js";
import { host } from "./transport.js";

/**
 * `from` is the value that the user saw, so that the server changes only what differs from it.
 * @typedef {{value: P.SettingValue | null, from: unknown, gesture: unknown}} Change
 */

/** The user's latest change to each setting. @type {Map<string, Change>} */
const latest = new Map();
/** The settings whose change the definitions on show may lack. @type {Set<string>} */
const unconfirmed = new Set();
/** Those that are not sent yet. A drag makes many, and only the last matters. @type {Set<Change>} */
const waiting = new Set();
/** The gesture that goes on, with the name that the server knows it by. @type {{gesture: unknown, name: string}} */
let going = { gesture: null, name: "" };
let isAddingTest = false;
let queue = Promise.resolve();
let tasks = 0;
let isPointerDown = false;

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

/** @param {object & import("../editing.js").Written} answer */
function showNotices({ notices = [] }) {
  for (const notice of notices) toast(`${notice}.`, "bad");
}

/** @param {P.EditCommand} command */
async function send(command) {
  const status = await api.edit(command);
  commanded(status);
  showNotices(status);
}

/** Whether the definitions on show may lag behind what the user did. */
export function isSettling() {
  return tasks > 0 || state.typesRevision !== state.status?.revision;
}

export function showConflicts() {
  changed({ dialog: { kind: "conflict", message: "" } });
}

/** Sends a command, and shows the conflicts if they are why it is refused. @param {P.EditCommand} command */
async function sendPastConflicts(command) {
  try {
    await send(command);
    return true;
  } catch (error) {
    if (!(error instanceof Refused && error.status === CONFLICT)) throw error;
    // Files with errors, or that cannot be written, leave nothing to choose between.
    const { status } = await api.frame({});
    if (!status.conflict) throw error;
    commanded(status);
    showConflicts();
    return false;
  }
}

/**
 * @param {P.Setting<unknown>} target
 * @param {Change["value"]} value Null leaves it unwritten.
 * @param {unknown} [gesture] Changes of one gesture are undone together.
 * @param {unknown} [shown] What `value` was made from.
 */
export function set(target, value, gesture = Symbol(), shown = valueOf(target)) {
  const setting = target.id;
  const change = { value, from: shown, gesture };
  const last = latest.get(setting);
  if (gesture !== going.gesture) {
    going = { gesture, name: String(Math.random()) };
  } else if (last && last.gesture === gesture) {
    if (waiting.has(last)) {
      last.value = value;
      return;
    }
    // A drag makes each value from the one that it began with, whatever has come from disk since.
    change.from = last.value;
  }
  const { name } = going;
  latest.set(setting, change);
  unconfirmed.add(setting);
  waiting.add(change);
  enqueue(async () => {
    waiting.delete(change);
    const common = { setting, from: change.from, gesture: name };
    let isTaken = false;
    try {
      isTaken = await sendPastConflicts(
        change.value === null
          ? { command: "clear", ...common }
          : { command: "set", value: change.value, ...common },
      );
    } finally {
      if (!isTaken && latest.get(setting) === change) latest.delete(setting);
    }
    await saveIfWhole();
  });
}

/** Beside an editor, a change belongs in its text as soon as the user lets go. */
async function saveIfWhole() {
  const isWhole = !isPointerDown && waiting.size === 0 && !state.status?.conflict;
  if (host.hasEditor && isWhole && unsavedCount() > 0) await sendPastConflicts({ command: "save" });
}

addEventListener("pointerdown", () => (isPointerDown = true), true);
// The list of a `select` swallows the release.
for (const type of ["pointerup", "pointercancel", "change"]) {
  addEventListener(type, () => {
    isPointerDown = false;
    if (host.hasEditor) enqueue(saveIfWhole);
  });
}

/** Whether there are changes that only the user can have saved. */
export function awaitsSave() {
  return unsavedCount() > 0 && !(host.hasEditor && (isPointerDown || tasks > 0));
}

/** The value to show: the user's own, until the server has caught up. @template T @param {P.Setting<T>} setting @param {T} [served] */
export function valueOf(setting, served = setting.value) {
  if (!isSettling()) unconfirmed.clear();
  const change = unconfirmed.has(setting.id) && latest.get(setting.id);
  return change ? /** @type {T} */ (change.value) : served;
}

/** For a command after which the page's own values are out of date. @param {() => Promise<unknown>} task */
function enqueueCommand(task) {
  latest.clear();
  going = { gesture: null, name: "" };
  enqueue(task);
}

export function unsavedCount() {
  return state.status?.unsaved.length ?? 0;
}

/** @param {P.Setting<unknown>} setting */
export function isUnsaved({ id }) {
  return state.status?.unsaved.includes(id) ?? false;
}

export function save() {
  enqueueCommand(async () => {
    if (unsavedCount() > 0 && (await sendPastConflicts({ command: "save" })))
      toast(`Saved ${state.status?.undo ?? "the changes"}`);
  });
}

export function discard() {
  enqueueCommand(async () => {
    await send({ command: "discard" });
    toast("Discarded the unsaved changes. Undo brings them back.");
  });
}

/** Ends one conflict, or all. @param {"keep" | "yield"} command @param {P.Conflict} [conflict] */
export function decide(command, conflict) {
  enqueueCommand(async () => {
    const lost =
      command === "keep" && !conflict && state.status?.conflicts.find(({ gone }) => gone);
    await send({ command, setting: conflict?.setting, part: conflict?.part });
    if (lost) toast(`The files do not define ${lost.label}. Undo brings back your value.`, "bad");
  });
}

/** Unsaved steps come before saves. @param {"back" | "forward"} step @param {"undo" | "redo"} saved */
function nextCommand(step, saved) {
  if (state.status?.[step]) return step;
  return unsavedCount() === 0 && state.status?.[saved] ? saved : null;
}

/** @param {ReturnType<typeof nextCommand>} command */
function wordsFor(command) {
  return command && (state.status?.[command] ?? null);
}

/** What undo would take back, in words. */
export function undoable() {
  return wordsFor(nextCommand("back", "undo"));
}

export function redoable() {
  return wordsFor(nextCommand("forward", "redo"));
}

/** @param {"back" | "forward"} step @param {"undo" | "redo"} saved @param {string} verb */
function travel(step, saved, verb) {
  enqueueCommand(async () => {
    const command = nextCommand(step, saved);
    if (!command) return;
    const what = wordsFor(command);
    await send({ command });
    if (command === saved) toast(`${verb} ${what}`);
  });
}

export function undo() {
  travel("back", "undo", "Undid");
}

export function redo() {
  travel("forward", "redo", "Redid");
}

/** Writes a test that the chosen agent picks what it picks now. A double click writes one. */
export function addTest() {
  const id = state.chosen;
  if (!id || isAddingTest || state.dialog) return;
  isAddingTest = true;
  enqueueCommand(async () => {
    try {
      const test = await api.test({ id });
      changed({ dialog: { kind: "test", test } });
      showNotices(test);
      refresh();
    } catch (error) {
      if (!(error instanceof Refused && error.status === IMPOSSIBLE)) throw error;
      // The reasons take longer to read than a toast lasts.
      changed({ dialog: { kind: "no test", message: error.message } });
    } finally {
      isAddingTest = false;
    }
  });
}
