// Light or dark, and the style sheet's colours for those who draw on a canvas.
import { prefer, preferences } from "../core/preferences.js";
import { changed } from "../core/state.js";

const THEMES = /** @type {const} */ (["system", "light", "dark"]);
const SERIES = 10;

/** @type {Map<string, string>} */
const resolved = new Map();
const root = document.documentElement;

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  resolved.clear();
  changed();
});

export function nextTheme() {
  prefer({ theme: THEMES[(THEMES.indexOf(preferences.theme) + 1) % THEMES.length] });
}

export function applyTheme() {
  if (root.dataset.theme === preferences.theme) return;
  root.dataset.theme = preferences.theme;
  resolved.clear();
}

/** @param {string} name Of a colour in theme.css, without its dashes. */
export function color(name) {
  let value = resolved.get(name);
  if (!value) {
    root.style.color = `var(--${name})`;
    value = getComputedStyle(root).color;
    resolved.set(name, value);
  }
  return value;
}

/** @param {number} size @param {number} [weight] */
export function font(size, weight = 400) {
  let family = resolved.get("font");
  if (!family) resolved.set("font", (family = getComputedStyle(document.body).fontFamily));
  return `${weight} ${size}px ${family}`;
}

/** Hands out the series' colours in turn, and always the same one to a name. */
function palette() {
  /** @type {Map<string, string>} */
  const given = new Map();
  return (/** @type {string} */ name) => {
    const series = given.get(name) ?? `series-${given.size % SERIES}`;
    given.set(name, series);
    return series;
  };
}

/** An action or a goal has one colour on the map, in the mind and on the timeline. */
export const optionColor = palette();
export const typeColor = palette();
export const tagColor = palette();

/** The style that gives an element's `--tint`. @param {string} name Of a colour. */
export function tint(name) {
  return { "--tint": `var(--${name})` };
}
