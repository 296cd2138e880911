// The entry "deem/runtime", which loads only packed files.
/** @import * as Entry from "./types.js" */
import makeGlue from "./deem-runtime.js";
import { loadModel } from "./model.js";
import { lazyEngine } from "./start.js";

export { DeemError } from "./errors.js";

const startEngine = lazyEngine(makeGlue, () => new URL("./deem-runtime.wasm", import.meta.url));

/** @type {typeof Entry.init} */
export const init = async (options) => void (await startEngine(options));

/** @type {typeof Entry.load} */
export const load = (project, options = {}) => loadModel(startEngine(), project, options);
