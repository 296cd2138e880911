// Fetches, compiles and starts a WebAssembly module.
/** @import { Glue } from "./engine.js" */
/** @import * as Public from "./types.js" */
import { Engine } from "./engine.js";
import { checkOptions, DeemError } from "./errors.js";
import { readUrl } from "./files.js";

/** @typedef {(settings: {instantiateWasm: Function}) => Promise<Glue>} GlueFactory */
/** @typedef {NonNullable<Public.InitOptions["wasm"]>} Source */

const ADVICE =
  "If a bundler has moved the scripts, say where the module is with `init({wasm})`. " +
  'Vite needs only `optimizeDeps: {exclude: ["deem"]}`.';

/** @param {Source} source @returns {Promise<WebAssembly.Module>} */
async function compile(source) {
  const wasm = await source;
  if (typeof wasm === "string" || wasm instanceof URL) return compile(await readUrl(wasm));
  if (wasm instanceof Response) {
    // Not every server knows the type, without which a module cannot be compiled as it arrives.
    return wasm.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(wasm)
      : WebAssembly.compile(await wasm.arrayBuffer());
  }
  return wasm instanceof WebAssembly.Module
    ? wasm
    : WebAssembly.compile(/** @type {BufferSource} */ (wasm));
}

/** Where a bundler leaves the file behind, a server gives an error or its front page. @param {() => URL} locate */
async function compileOwn(locate) {
  try {
    return await compile(locate());
  } catch (error) {
    const reason = error instanceof Error ? error.message : error;
    throw new DeemError("file", `deem cannot load its .wasm file: ${reason}\n${ADVICE}`);
  }
}

/** @param {GlueFactory} makeGlue @param {WebAssembly.Module} module */
async function start(makeGlue, module) {
  /** @type {any} */
  let api;
  /** @type {Glue} */
  const glue = await new Promise((resolve, reject) => {
    /** @param {WebAssembly.Imports} imports @param {Function} done */
    const instantiateWasm = (imports, done) =>
      WebAssembly.instantiate(module, imports)
        .then((instance) => {
          api = instance.exports;
          done(instance, module);
        })
        .catch(reject);
    makeGlue({ instantiateWasm }).then(resolve, reject);
  });
  return new Engine(glue, api);
}

/**
 * Gives a function that starts a module the first time that it is called, or again after a failure.
 * @param {GlueFactory} makeGlue @param {() => URL} locate
 */
export function lazyEngine(makeGlue, locate) {
  /** @type {Promise<Engine> | undefined} */
  let started;
  /** What it was started from. A page's hot reload may well give that again. @type {unknown} */
  let origin;
  return async (/** @type {Public.InitOptions} */ options = {}) => {
    checkOptions("init", options, ["wasm"]);
    const { wasm } = options;
    const given = wasm instanceof URL ? wasm.href : wasm;
    if (started && wasm && given !== origin) {
      throw new DeemError("refused", "deem has started already: call `init` first");
    }
    if (started) return started;
    origin = given;
    started = (wasm ? compile(wasm) : compileOwn(locate)).then((module) => start(makeGlue, module));
    started.catch(() => (started = undefined));
    return started;
  };
}
