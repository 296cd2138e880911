// The module that has the parsers and the tools, for the entries that share it.
import makeGlue from "./deem.js";
import { lazyEngine } from "./start.js";

export const startEngine = lazyEngine(makeGlue, () => new URL("./deem.wasm", import.meta.url));
