// The keyboard. One table runs the shortcuts and lists them.
import { addTest, redo, save, undo } from "../core/edits.js";
import { canEdit, hasWorld, state, VIEWS } from "../core/state.js";
import {
  changeSpeed,
  command,
  runToNextAction,
  showMoment,
  showNeighbor,
  showPresent,
  showView,
  step,
  togglePlay,
} from "../core/world.js";
import { fitMap, toggleFollow, zoomMap } from "../map/canvas.js";
import { chooseNeighbor, findEntity } from "../map/roster.js";
import { ZOOM_STEP } from "../map/view.js";
import { canAddTest } from "../mind/panel.js";
import { toggleTimeline } from "../timeline/view.js";
import { abandonText, hasUncommittedText } from "../ui/dom.js";
import { nextTheme } from "../ui/theme.js";
import { showHelp, VIEW_TITLES } from "./header.js";

/** @typedef {{keys: string, does: string, run?: () => void, when?: () => boolean}} Shortcut Without `run`, a view handles it. */

const isSandbox = () => state.project?.mode === "sandbox";

/** @type {Record<string, Shortcut[]>} */
export const SHORTCUTS = {
  World: [
    { keys: "Space", does: "Play or pause", run: togglePlay, when: hasWorld },
    { keys: ".", does: "Step one tick", run: step, when: hasWorld },
    { keys: "N", does: "Run to the agent's next action", run: runToNextAction, when: hasWorld },
    { keys: "<", does: "Slower", run: () => changeSpeed(-1), when: hasWorld },
    { keys: ">", does: "Faster", run: () => changeSpeed(1), when: hasWorld },
    { keys: "R", does: "Restart", run: () => command({ command: "restart" }), when: isSandbox },
    { keys: "J", does: "Next agent", run: () => chooseNeighbor(1) },
    { keys: "K", does: "Previous agent", run: () => chooseNeighbor(-1) },
    { keys: "/", does: "Find an entity", run: findEntity },
  ],
  Timeline: [
    { keys: "[", does: "Earlier event", run: () => showNeighbor(-1, "events") },
    { keys: "]", does: "Later event", run: () => showNeighbor(1, "events") },
    { keys: "←", does: "Earlier decision", run: () => showNeighbor(-1, "decisions") },
    { keys: "→", does: "Later decision", run: () => showNeighbor(1, "decisions") },
    { keys: "Home", does: "The first moment", run: () => showMoment(0) },
    { keys: "End", does: "Back to now", run: showPresent },
    { keys: "L", does: "Show or hide it", run: toggleTimeline },
  ],
  Editing: [
    { keys: "Ctrl+S", does: "Save", run: save, when: canEdit },
    { keys: "Ctrl+Z", does: "Undo", run: undo, when: canEdit },
    { keys: "Ctrl+Shift+Z", does: "Redo", run: redo, when: canEdit },
    { keys: "T", does: "Make a test of this moment", run: addTest, when: canAddTest },
    { keys: "Arrows", does: "Move a curve's key" },
    { keys: "Delete", does: "Remove a curve's key" },
    { keys: "Shift+drag", does: "Snap to round values" },
    { keys: "Alt+drag", does: "Turn one tangent alone" },
  ],
  Looking: [
    ...VIEWS.map((view, index) => ({
      keys: String(index + 1),
      does: VIEW_TITLES[view],
      run: () => showView(view),
    })),
    { keys: "F", does: "Fit the map", run: fitMap },
    { keys: "C", does: "Follow the chosen entity", run: toggleFollow },
    { keys: "+", does: "Zoom in", run: () => zoomMap(ZOOM_STEP) },
    { keys: "-", does: "Zoom out", run: () => zoomMap(1 / ZOOM_STEP) },
    { keys: "D", does: "Light, dark or the system's", run: nextTheme },
    { keys: "?", does: "This list", run: showHelp },
  ],
};

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", "=": "+" };

/** As the table spells it. @param {KeyboardEvent} event */
function keysOf({ key, ctrlKey, metaKey, shiftKey }) {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}

/** A button that was clicked keeps the focus, but only one that was tabbed to gets the space bar. */
let tabbed = false;
addEventListener("pointerdown", () => (tabbed = false));

/** Whether the focused element has a use of its own for these keys. @param {Element} target @param {string} keys */
function isTaken(target, keys) {
  if (keys === "Ctrl+S") return false;
  if (keys.startsWith("Ctrl+")) return hasUncommittedText(target);
  if (target.matches("input:not([type=checkbox], [type=range])")) return true;
  if (keys === "Space") return tabbed && target.matches("button, select, input");
  return target.matches("select, input") && ["←", "→", "Home", "End"].includes(keys);
}

/** @param {KeyboardEvent} event */
export function onShortcut(event) {
  tabbed ||= event.key === "Tab";
  if (event.defaultPrevented || event.altKey || state.dialog) return;
  const keys = keysOf(event);
  const target = /** @type {HTMLElement} */ (event.target);
  if (keys === "Escape") {
    abandonText(target);
    return target.blur();
  }
  const shortcut = Object.values(SHORTCUTS)
    .flat()
    .find((other) => other.keys === keys);
  if (!shortcut?.run || isTaken(target, keys)) return;
  event.preventDefault();
  // Leaving a field commits it, so that what was just typed is saved too.
  if (hasUncommittedText(target)) target.blur();
  if (shortcut.when?.() ?? true) shortcut.run();
}
