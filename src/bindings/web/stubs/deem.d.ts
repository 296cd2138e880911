// Stands for the script that Emscripten writes, when types are checked.
declare const makeGlue: import("./start.js").GlueFactory;
export default makeGlue;
