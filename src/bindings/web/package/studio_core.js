// What a game's studio and the playground share: the module, its files in memory, and requests.
/** @import { Engine } from "./engine.js" */
/** @import { Files } from "./files.js" */
/** @import { PortAnswer, PortRequest } from "./studio_port.js" */
import makeGlue from "./deem-studio.js";
import * as raw from "./raw.js";
import { lazyEngine } from "./start.js";

const MALFORMED = 400;
export const FAILED = 500;

export const startEngine = lazyEngine(
  makeGlue,
  () => new URL("./deem-studio.wasm", import.meta.url),
);

/** @param {Uint8Array} a @param {Uint8Array | undefined} b */
function areSame(a, b) {
  return a.length === b?.length && a.every((byte, at) => byte === b[at]);
}

/** A project among the module's files, where C reads and writes it. */
export class Folder {
  /** As they were last written or read here. @type {Map<string, Uint8Array>} */
  #known = new Map();

  /** @param {Engine} engine @param {string} root */
  constructor(engine, root) {
    this.system = engine.glue.FS;
    this.root = root;
    this.system.mkdirTree(root);
  }

  /** Makes these all of its files. @param {Files} files */
  write(files) {
    const wanted = new Map(files);
    for (const path of wanted.keys()) {
      if (path.split("/").includes(".."))
        throw new TypeError(`\`${path}\` leads out of the project`);
    }
    for (const path of this.#known.keys()) if (!wanted.has(path)) this.#remove(path);
    for (const [path, bytes] of wanted) {
      if (areSame(bytes, this.#known.get(path))) continue;
      const whole = `${this.root}/${path}`;
      this.system.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      this.system.writeFile(whole, bytes);
    }
    this.#known = wanted;
  }

  /** With the folders that it leaves empty, as a file may take the name of one. @param {string} path */
  #remove(path) {
    this.system.unlink(`${this.root}/${path}`);
    const parts = path.split("/").filter((part) => part && part !== ".");
    while (parts.pop() && parts.length > 0) {
      const folder = `${this.root}/${parts.join("/")}`;
      // It lists "." and ".." too.
      if (this.system.readdir(folder).length === 2) this.system.rmdir(folder);
    }
  }

  /** What the studio has written since the last look. */
  changes() {
    return [...this.#known].flatMap(([path, before]) => {
      /** @type {Uint8Array} */
      const after = this.system.readFile(`${this.root}/${path}`);
      this.#known.set(path, after);
      return areSame(before, after) ? [] : { path, before, after };
    });
  }
}

/** @param {number} status @param {string} error @returns {PortAnswer} */
export function refusal(status, error) {
  return { status, body: new TextEncoder().encode(JSON.stringify({ error })) };
}

/** @param {Engine} engine @param {number} studio @param {PortRequest} request */
export function answerOf(engine, studio, { path, query, body }) {
  const { api, heap } = engine;
  const texts = query.flat();
  let answer = refusal(MALFORMED, "a text cannot hold a NUL");
  if (texts.some((text) => text.includes("\0"))) return answer;
  const user = engine.listen(
    (/** @type {number} */ status, /** @type {number} */ at, /** @type {number} */ length) => {
      answer = { status, body: heap.bytes.slice(at, at + length) };
    },
  );
  try {
    engine.run(() => {
      const items = heap.putBytes(new TextEncoder().encode(texts.join("\0")));
      const fields = { path, body, query: items, query_count: query.length };
      const receive = engine.pointer(raw.deem_web_answer_fn, undefined);
      engine.check(
        api.deem_web_studio_answer(studio, heap.put(raw.deem_web_request, fields), receive, user),
      );
    });
    return answer;
  } finally {
    engine.unlisten(user);
  }
}

/** Has a studio take in its files, and tells whether they are free of errors. @param {Engine} engine @param {number} studio */
export function refresh(engine, studio) {
  const status = engine.run(() => engine.api.deem_web_studio_refresh(studio));
  if (status !== raw.DEEM_ERROR_DEFINITIONS) engine.check(status);
  return status === raw.DEEM_OK;
}
