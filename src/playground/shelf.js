// The examples, and the work that the browser keeps. An example is kept only once it is edited.
/** @import { Files, Project } from "./project.js" */
import examples from "examples";
import { areSame, belongs, checked } from "./project.js";

const PROJECT_KEY = "deem-playground project ";
const PLACE_KEY = "deem-playground place";
const WIDTH_KEY = "deem-playground width";

/** What storage would not take, which lasts for this visit. @type {Map<string, Files>} */
const unkept = new Map();

/** Storage may be switched off, full or damaged. @template T @param {() => T} use @returns {T | undefined} */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} name */
export function exampleNamed(name) {
  return examples.find((example) => example.name === name);
}

export const exampleNames = examples.map(({ name }) => name);

/** Of the projects that are the user's own, and of the edited examples. */
export function keptNames() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const names = keys.filter((key) => key.startsWith(PROJECT_KEY));
  return [...new Set([...names.map((key) => key.slice(PROJECT_KEY.length)), ...unkept.keys()])];
}

/** @param {string} name @returns {Files | undefined} */
export function filesOf(name) {
  const kept = attempt(() => JSON.parse(localStorage.getItem(PROJECT_KEY + name) ?? ""));
  const isSound =
    Object.keys(kept ?? {}).some(belongs) &&
    Object.values(kept).every((text) => typeof text === "string");
  return unkept.get(name) ?? (isSound ? kept : exampleNamed(name)?.files);
}

/** @param {string} name */
export function forget(name) {
  unkept.delete(name);
  attempt(() => localStorage.removeItem(PROJECT_KEY + name));
}

/** @param {Project} project */
export function keep({ name, files }) {
  const example = exampleNamed(name);
  if (example && areSame(example.files, files)) return forget(name);
  try {
    localStorage.setItem(PROJECT_KEY + name, JSON.stringify(files));
    unkept.delete(name);
  } catch {
    unkept.set(name, files);
  }
}

/** Whether closing the page would lose work on one project, or on any. @param {string} [name] */
export function isAtRisk(name) {
  return name === undefined ? unkept.size > 0 : unkept.has(name);
}

/** Keeps a project under a name that takes nothing else's place, and gives that. @param {Project} project */
export function add(project) {
  const { name: stem, files } = checked(project);
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem} ${count}`;
    const there = filesOf(name);
    if (!there) keep({ name, files });
    if (!there || areSame(there, files)) return name;
  }
}

/** Tells of each project that another tab changes. @param {(name: string) => void} listener */
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PROJECT_KEY)) listener(key.slice(PROJECT_KEY.length));
  });
}

/** @typedef {{name: string, path: string, isHeld: boolean}} Place `isHeld`: it must not run by itself. */

/** This tab's, or else that of the last visit. @returns {Partial<Place>} */
export function lastPlace() {
  const text = attempt(() => sessionStorage.getItem(PLACE_KEY) ?? localStorage.getItem(PLACE_KEY));
  return attempt(() => JSON.parse(text ?? "")) ?? {};
}

/** @param {Place} place */
export function keepPlace(place) {
  attempt(() => sessionStorage.setItem(PLACE_KEY, JSON.stringify(place)));
  attempt(() => localStorage.setItem(PLACE_KEY, JSON.stringify(place)));
}

/** Of the text, or 0 if its border was never moved. */
export function lastWidth() {
  return Number(attempt(() => localStorage.getItem(WIDTH_KEY))) || 0;
}

/** @param {number} width */
export function keepWidth(width) {
  attempt(() => localStorage.setItem(WIDTH_KEY, String(width)));
}
