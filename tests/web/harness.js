// Runs the cases. It uses nothing but the language, so that Node, pages and workers share it.

/** @typedef {{deem: typeof import("deem"), runtime: typeof import("deem/runtime")}} Entries */

/** @type {{title: string, body: (entries: Entries) => Promise<void>}[]} */
export const cases = [];

/** @param {string} title @param {(entries: Entries) => Promise<void>} body */
export function test(title, body) {
  cases.push({ title, body });
}

/** A file of the repository, on the disk or on the server. @param {string} path */
export function file(path) {
  return new URL(`../../${path}`, import.meta.url);
}

/** @param {unknown} value */
function show(value) {
  return JSON.stringify(value, (_key, part) => {
    if (ArrayBuffer.isView(part))
      return { [part.constructor.name]: Array.from(/** @type {any} */ (part)) };
    return part === undefined || (typeof part === "number" && !Number.isFinite(part))
      ? `(${part})`
      : part;
  });
}

/** Entities are compared by their labels. @param {unknown} actual @param {unknown} expected */
export function same(actual, expected) {
  if (show(actual) !== show(expected)) throw new Error(`${show(actual)} is not ${show(expected)}`);
}

/** @param {unknown} condition @returns {asserts condition} */
export function holds(condition) {
  if (!condition) throw new Error(`${show(condition)} is not true`);
}

/** @param {any} error @param {string} kind A DeemError's code, or else the name of the error. @param {RegExp} [message] */
function matches(error, kind, message = /./) {
  const found = error?.name === "DeemError" ? error.code : error?.name;
  if (found !== kind || !message.test(error.message)) {
    throw new Error(`expected ${kind} ${message}, but got ${found}: ${error?.message}`, {
      cause: error,
    });
  }
  return error;
}

/** @param {() => unknown} work @param {string} kind @param {RegExp} [message] */
export function throws(work, kind, message) {
  try {
    work();
  } catch (error) {
    return matches(error, kind, message);
  }
  throw new Error(`expected ${kind}, but nothing was thrown`);
}

/** @param {Promise<unknown>} promise @param {string} kind @param {RegExp} [message] */
export function rejects(promise, kind, message) {
  return promise.then(
    () => Promise.reject(new Error(`expected ${kind}, but nothing was thrown`)),
    (error) => matches(error, kind, message),
  );
}

/** Lets all promises that can go on do so. */
export function settle() {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Gives events of some kinds, as in "start eat". @param {import("deem").World} world @param {number} ticks */
export function run(world, ticks, kinds = ["start", "stop"], dt = 0.25) {
  const told = [];
  for (let i = 0; i < ticks; i++) {
    world.tick(dt);
    for (const { kind, name, reason } of world.events) {
      if (kinds.includes(kind)) told.push([kind, name, reason].filter(Boolean).join(" "));
    }
  }
  return told;
}

export async function loadCases() {
  await import("./cases/projects.js");
  await import("./cases/worlds.js");
  await import("./cases/callbacks.js");
  await import("./cases/saving.js");
  await import("./cases/mishaps.js");
  return cases;
}

/** Gives each failure as text. @param {string} folder The package's. */
export async function runAll(folder) {
  const entries = {
    deem: await import(`${folder}/index.js`),
    runtime: await import(`${folder}/runtime.js`),
  };
  const failures = [];
  for (const { title, body } of await loadCases()) {
    try {
      await body(entries);
    } catch (error) {
      failures.push(`${title}: ${error}\n${error instanceof Error && error.stack}`);
    }
  }
  return { count: cases.length, failures };
}
