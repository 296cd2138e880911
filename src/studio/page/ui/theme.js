// Light or dark, and the style sheet's colours for those who draw on a canvas.
import { prefer, preferences } from "../core/preferences.js";
import { changed } from "../core/state.js";

const THEMES = /** @type {const} */ (["system", "light", "dark"]);
const SERIES = 24;
const GOLDEN_ANGLE = 137.5;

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

/** Past the style sheet's series, each hue lies in the widest gap that the earlier ones leave. @param {number} index */
function seriesColor(index) {
  const name = `series-${index}`;
  if (index < SERIES || root.style.getPropertyValue(`--${name}`)) return name;
  const hue = (index * GOLDEN_ANGLE) % 360;
  const shade = index % 2 ? -0.12 : 0.1;
  const [onLight, onDark] = [0.56, 0.74].map((light) => `oklch(${light + shade} 0.13 ${hue})`);
  root.style.setProperty(`--${name}`, `light-dark(${onLight}, ${onDark})`);
  return name;
}

/** Gives each name a colour of its own, which it keeps for as long as the tab is open. @param {string} kind */
function palette(kind) {
  // A host that shows one project after another names its frame for each.
  const key = `deem-studio colors of ${kind} ${window.name}`;
  /** @type {Map<string, number>} */
  let given = new Map();
  try {
    given = new Map(JSON.parse(sessionStorage.getItem(key) ?? "[]"));
    addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify([...given])));
  } catch {
    // Without storage, they last until the page is loaded again.
  }
  return (/** @type {string} */ name) => {
    const index = given.get(name) ?? given.size;
    given.set(name, index);
    return seriesColor(index);
  };
}

/** An action or a goal has one colour on the map, in the mind and on the timeline. */
export const optionColor = palette("options");
export const typeColor = palette("types");
export const tagColor = palette("tags");

/** The style that gives an element's `--tint`. @param {string} name Of a colour. */
export function tint(name) {
  return { "--tint": `var(--${name})` };
}
