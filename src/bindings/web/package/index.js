// The entry "deem": the runtime, with the parsers, levels and tools.
/** @import { Engine } from "./engine.js" */
/** @import { Opened } from "./project.js" */
/** @import * as Entry from "./tools.js" */
import { checkOptions, describe } from "./errors.js";
import { filesOf } from "./files.js";
import { startEngine } from "./full.js";
import { loadModel } from "./model.js";
import { LOAD_OPTIONS, withProject } from "./project.js";
import * as raw from "./raw.js";

export { DeemError } from "./errors.js";

/** @type {typeof Entry.init} */
export const init = async (options) => void (await startEngine(options));

/** @type {typeof Entry.load} */
export const load = (project, options = {}) => loadModel(startEngine(), project, options);

/** As for the `deem` command, what the game does not give has its declared default. @param {Entry.LoadOptions} options */
function forTool(options) {
  return { ...options, allowUnbound: options.allowUnbound ?? true };
}

/** @template T @param {Entry.Project} project @param {Entry.LoadOptions} options @param {(opened: Opened, engine: Engine) => T} work */
async function runTool(project, options, work) {
  const [engine, files] = await Promise.all([startEngine(), filesOf(project)]);
  return withProject(engine, files, forTool(options), (opened) => work(opened, engine));
}

/** @type {typeof Entry.lint} */
export const lint = async (project, options = {}) => {
  checkOptions("lint", options, LOAD_OPTIONS);
  return runTool(project, options, (opened, { api }) => opened.findings(api.deem_web_lint, true));
};

/** @type {typeof Entry.pack} */
export const pack = async (project, options = {}) => {
  checkOptions("pack", options, [...LOAD_OPTIONS, "strip"]);
  const flags = options.strip ? raw.DEEM_PACK_STRIP : 0;
  return runTool(project, options, (opened, engine) =>
    engine.collect((write, user) =>
      opened.findings((registry, desc, list) =>
        engine.api.deem_project_pack(registry, desc, flags, write, user, list),
      ),
    ),
  );
};

/** @param {Engine} engine @param {number} model @param {number} index */
function failuresOf(engine, model, index) {
  /** @type {Entry.TestResult["failures"]} */
  const failures = [];
  const user = engine.listen((/** @type {number} */ at) => {
    const { text, ...place } = engine.heap.read(raw.deem_web_remark, at);
    failures.push({ message: text, ...place });
  });
  const status = engine.api.deem_web_run_test(
    model,
    index,
    engine.pointer(raw.deem_web_remark_fn, undefined),
    user,
  );
  engine.unlisten(user);
  engine.check(status);
  return failures;
}

/** @type {typeof Entry.test} */
export const test = async (project, options = {}) => {
  checkOptions("test", options, [...LOAD_OPTIONS, "filter"]);
  const { filter = "", ...game } = options;
  if (typeof filter !== "string" && !(filter instanceof RegExp)) {
    throw new TypeError(`\`filter\` must be a string or a RegExp, not ${describe(filter)}`);
  }
  const model = await loadModel(startEngine(), project, forTool(game));
  const { engine, address } = model;
  try {
    const tests = engine.run(() =>
      engine.structs(raw.deem_web_remark, engine.api.deem_web_test_count(address), (i, at) =>
        engine.api.deem_web_get_test(address, i, at),
      ),
    );
    return tests.flatMap(({ text: name, ...place }, index) => {
      if (typeof filter === "string" ? !name.includes(filter) : name.search(filter) < 0) return [];
      const failures = engine.run(() => failuresOf(engine, address, index));
      return { name, ...place, passed: !failures.length, failures };
    });
  } finally {
    model.free();
  }
};
