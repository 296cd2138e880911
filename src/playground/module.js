// What the sandbox and the language server both need of the WebAssembly module.
/** @import { Engine } from "#package/engine.js" */
/** @import { Files } from "./project.js" */
import { Registry } from "#package/registry.js";

/** It has levels and none of a game's functions, and lasts as long as the worker. @param {Engine} engine */
export function bareRegistry(engine) {
  return engine.run(() => new Registry(engine, {})).address;
}

/** @param {Files} files @returns {[string, Uint8Array][]} */
export function encoded(files) {
  const encoder = new TextEncoder();
  return Object.entries(files).map(([path, text]) => [path, encoder.encode(text)]);
}
