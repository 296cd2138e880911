// A worker, which is either the world or the language server. remote.js calls it.
/** @import { Files } from "./project.js" */
import { startEngine } from "#package/studio_core.js";
import { Language } from "./language.js";
import { Sandbox } from "./sandbox.js";

/** After an error the module's memory cannot be trusted, so the page ends the worker. @param {unknown} error */
function fail(error) {
  postMessage({ failure: `deem says: ${error instanceof Error ? error.message : error}` });
}

const starting = startEngine();

/** @param {Awaited<typeof starting>} engine */
function servicesOf(engine) {
  /** @type {Sandbox} */
  let sandbox;
  /** @type {Language | undefined} */
  let language;
  return {
    /** @param {Files} files */
    openWorld: (files) => void (sandbox = new Sandbox(engine, files, fail)),
    /** @param {Files} files */
    write: (files) => sandbox.write(files),
    /** @type {Sandbox["answer"]} */
    answer: (request) => sandbox.answer(request),
    /** @type {Language["lint"]} */
    lint: (files) => (language ??= new Language(engine)).lint(files),
    /** @type {Language["ask"]} */
    ask: (...question) => (language ??= new Language(engine)).ask(...question),
  };
}

/** @typedef {ReturnType<typeof servicesOf>} Services */

const ready = starting.then((engine) => {
  postMessage({ isReady: true });
  return /** @type {Record<string, Function>} */ (servicesOf(engine));
});

onmessage = ({ data: { name, args } }) =>
  ready.then((services) => postMessage({ result: services[name](...args) })).catch(fail);
