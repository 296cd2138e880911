// What a project may hold. All that comes from a link, a file or the browser's storage passes here.

/** Texts by their paths. @typedef {Record<string, string>} Files */
/** @typedef {{name: string, files: Files}} Project */

/** Browsers keep about 5 MB for a site. */
export const MOST_BYTES = 4 << 20;
export const MOST_FILES = 500;
/** Of a file. More would only slow the editor. */
export const MOST_FINDINGS = 200;
const LONGEST_PATH = 200;
const LONGEST_NAME = 40;

/** Its message is a sentence for the user. */
export class Refusal extends Error {}

export function tooLarge() {
  return new Refusal(`The playground takes projects of up to 4 MB in ${MOST_FILES} files.`);
}

/** @param {string} path */
export function isDefinition(path) {
  return /\.(yaml|yml|json)$/i.test(path);
}

/** Whether deem would read it, as definitions, a spreadsheet or a mesh. @param {string} path */
export function belongs(path) {
  return (isDefinition(path) || /\.(csv|tsv|obj)$/i.test(path)) && !/(^|\/)\./.test(path);
}

/** What is wrong with a path, or null. @param {string} path @param {string[]} others */
export function faultOfPath(path, others) {
  if (path.length > LONGEST_PATH) return `A name may have at most ${LONGEST_PATH} letters.`;
  if (/[\p{C}\\]/u.test(path) || path.split("/").some((part) => /^(\.|$)/.test(part)))
    return "Each part of a name must be plain text that does not start with a dot.";
  if (!belongs(path)) return "A name must end in .yaml, .yml, .json, .csv, .tsv or .obj.";
  const overlaps = (/** @type {string} */ other) =>
    `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`);
  return others.some(overlaps) ? "Another file has that name." : null;
}

/** Fit for a folder on any system. @param {string} name */
function plainName(name) {
  const letters = [
    ...name
      .normalize()
      .replace(/[^\p{L}\p{M}\p{N} _-]/gu, "_")
      .trim(),
  ];
  return letters.slice(0, LONGEST_NAME).join("") || "project";
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Throws a Refusal for anything that is not a project. @param {unknown} data @returns {Project} */
export function checked(data) {
  if (!isRecord(data) || typeof data.name !== "string" || !isRecord(data.files))
    throw new Refusal("It does not hold a project.");
  const entries = Object.entries(data.files);
  if (entries.length > MOST_FILES) throw tooLarge();
  /** @type {Files} */
  const files = {};
  let length = 0;
  for (const [path, text] of entries) {
    const fault = faultOfPath(path, Object.keys(files));
    if (fault) throw new Refusal(`The file “${path.slice(0, 60)}” cannot be used. ${fault}`);
    if (typeof text !== "string") throw new Refusal(`The file “${path}” is not text.`);
    if ((length += text.length) > MOST_BYTES) throw tooLarge();
    // The editor has only one kind of line end.
    files[path] = text.replace(/\r\n?/g, "\n");
  }
  if (!Object.keys(files).some(isDefinition)) throw new Refusal("It has no .yaml or .json file.");
  return { name: plainName(data.name), files };
}

/** @param {Files} a @param {Files} b */
export function areSame(a, b) {
  const paths = Object.keys(a);
  return paths.length === Object.keys(b).length && paths.every((path) => a[path] === b[path]);
}
