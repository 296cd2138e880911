// How the language server names the project's files.

export const ROOT = "/project";
const LEAD = `file://${ROOT}/`;

/** @param {string} path */
export function uriOf(path) {
  return LEAD + path.split("/").map(encodeURIComponent).join("/");
}

/** @param {string} uri */
export function pathOf(uri) {
  return decodeURIComponent(uri.slice(LEAD.length));
}
