// What the browser remembers from one visit to the next.
import { changed } from "./state.js";

const KEY = "deem-studio";

export const preferences = {
  /** @type {"system" | "light" | "dark"} */
  theme: "system",
  labels: true,
  sensors: true,
  everySensor: false,
  targets: true,
  paths: true,
  level: true,
  grid: true,
  colorByType: false,
  zDown: false,
  /** The pane beside the map. With null, it is there if the window is wide. @type {boolean | null} */
  roster: null,
  timeline: true,
  /** The curve editor needs the height more. */
  timelineUnderCurves: false,
  sideWidth: 248,
  mindWidth: 372,
  timelineHeight: 208,
};

/** @typedef {typeof preferences} Preferences */

try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage is switched off or damaged, and the defaults do.
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  changed();
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // The choice lasts for this visit.
  }
}
