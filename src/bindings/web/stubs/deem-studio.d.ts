// Stands for the script that Emscripten writes, when types are checked.
declare const makeGlue: import("./engine.js").GlueFactory;
export default makeGlue;
