// Reads projects and modules, from the network or in Node from the disk.
/** @import * as Public from "./types.js" */
import { DeemError, describe } from "./errors.js";

const PROJECT_FILE = /\.(ya?ml|json|csv|tsv|obj)$/i;
const NAMELESS = "project";
/** What a bundler gives for a file, and which no project's text can be. */
const ADDRESS = /^(data:\S+|[^\s#]+\.(ya?ml|json|deem))$/i;
const encoder = new TextEncoder();

/** @typedef {[path: string, bytes: Uint8Array][]} Files */

/** Not by `import`, which a bundler would try to follow. @param {string} name @returns {any} */
function fromNode(name) {
  return /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);
}

/** @param {URL | string} url */
function isOnDisk(url) {
  return String(url).startsWith("file:") && Boolean(fromNode("node:fs"));
}

/** @param {URL | string} url @param {unknown} reason */
function unreadable(url, reason) {
  const text = reason instanceof Error ? reason.message : reason;
  return new DeemError("file", `cannot read ${url}: ${text}`);
}

/** @param {Response} response */
function accepted(response) {
  if (!response.ok) throw unreadable(response.url, `the server answers ${response.status}`);
  return response;
}

/** @param {URL | string} url @returns {Promise<Response | Uint8Array<ArrayBuffer>>} */
export async function readUrl(url) {
  const reading = isOnDisk(url) ? fromNode("node:fs/promises").readFile(new URL(url)) : fetch(url);
  const found = await reading.catch((/** @type {unknown} */ error) => {
    throw unreadable(url, error);
  });
  return found instanceof Response ? accepted(found) : found;
}

/** As the `deem` command does, it passes over names that start with a dot, and enters no folder twice. @param {string} root */
function readFolder(root, below = "", seen = new Set()) {
  const fs = fromNode("node:fs");
  /** @type {Files} */
  const files = [];
  const real = fs.realpathSync(`${root}/${below}`);
  if (seen.has(real)) return files;
  seen.add(real);
  for (const name of fs.readdirSync(real).sort()) {
    if (name.startsWith(".")) continue;
    const info = fs.statSync(`${real}/${name}`, { throwIfNoEntry: PROJECT_FILE.test(name) });
    if (info?.isDirectory()) files.push(...readFolder(root, `${below}${name}/`, seen));
    else if (info?.isFile() && PROJECT_FILE.test(name)) {
      files.push([below + name, fs.readFileSync(`${real}/${name}`)]);
    }
  }
  return files;
}

/** @param {URL} url @returns {Files | undefined} */
function folderAt(url) {
  try {
    if (!isOnDisk(url) || !fromNode("node:fs").statSync(url).isDirectory()) return undefined;
    return readFolder(fromNode("node:url").fileURLToPath(url));
  } catch (error) {
    throw unreadable(url, error);
  }
}

/** @param {unknown} data */
export function bytesOf(data) {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError(`expected bytes, not ${describe(data)}`);
}

/** @param {unknown} contents @returns {contents is Public.Bytes} */
function areBytes(contents) {
  return contents instanceof ArrayBuffer || ArrayBuffer.isView(contents);
}

/** @param {string} path @param {Public.Contents | Promise<Public.Contents>} given @returns {Promise<Files[0]>} */
async function fileOf(path, given) {
  const contents = await given;
  if (typeof contents === "string") return [path, encoder.encode(contents)];
  if (areBytes(contents)) return [path, bytesOf(contents)];
  if (contents instanceof URL) return fileOf(path, await readUrl(contents));
  if (contents instanceof Response) return fileOf(path, accepted(contents).arrayBuffer());
  if (contents instanceof Blob) return fileOf(path, contents.arrayBuffer());
  const hint = typeof contents === "object" ? "; definitions in an object need JSON.stringify" : "";
  throw new TypeError(
    `the file \`${path}\` must be a text, bytes or a URL, not ${describe(contents)}${hint}`,
  );
}

/** A bundler may turn a small file into a `data:` URL, which has no name. @param {string} address */
function nameIn(address) {
  if (/^(data|blob):/.test(address)) return NAMELESS;
  const name = /\/([^/]+)$/.exec(address.replace(/[?#].*/, ""))?.[1] ?? NAMELESS;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** @param {string} text */
function checkedText(text) {
  if (!ADDRESS.test(text)) return text;
  throw new TypeError(`a string is the project's text: make a URL of ${describe(text)}`);
}

/** @param {Public.Project} given @returns {Promise<Files>} */
export async function filesOf(given) {
  const project = await given;
  if (project instanceof URL)
    return folderAt(project) ?? [await fileOf(nameIn(project.href), project)];
  if (project instanceof Response) return [await fileOf(nameIn(project.url), project)];
  if (project instanceof File) return [await fileOf(project.name, project)];
  if (project instanceof Blob || areBytes(project)) return [await fileOf(NAMELESS, project)];
  if (typeof project === "string") return [await fileOf("project.yaml", checkedText(project))];
  if (typeof project !== "object" || !project || Array.isArray(project)) {
    throw new TypeError(
      `a project is a text, bytes, a URL or files by name, not ${describe(project)}`,
    );
  }
  const entries = project instanceof Map ? [...project] : Object.entries(project);
  return Promise.all(entries.map(([path, contents]) => fileOf(path, contents)));
}
