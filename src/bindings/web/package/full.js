// The module that has the parsers and the tools, for the entries that share it.
import makeGlue from "./deem.js";
import { lazyEngine } from "./engine.js";

export const startEngine = lazyEngine(makeGlue, () => new URL("./deem.wasm", import.meta.url));
