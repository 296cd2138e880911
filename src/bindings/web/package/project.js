// What loading, linting, testing and packing share: a project's files in the heap, bound to the game.
/** @import { Engine } from "./engine.js" */
/** @import { Files } from "./files.js" */
/** @import { Declarations } from "./registry.js" */
/** @import * as Public from "./types.js" */
import { Catalogue } from "./definitions.js";
import { DeemError } from "./errors.js";
import * as raw from "./raw.js";
import { Registry } from "./registry.js";
import { reworded } from "./wording.js";

export const LOAD_OPTIONS = [
  "methods",
  "handlers",
  "heuristics",
  "allowUnbound",
  "log",
  "memoryLimit",
];

/** @param {Engine} engine @param {Files} files @param {boolean} [allowsUnbound] */
function putFiles({ heap }, files, allowsUnbound) {
  if (!files.length) throw new DeemError("file", "the project has no files");
  const { size, at } = raw.deem_source;
  const sources = heap.take(size * files.length);
  files.forEach(([path, bytes], i) => {
    const source = heap.put(raw.deem_source, { path, length: bytes.length }, sources + size * i);
    const text = heap.putBytes(bytes);
    heap.view.setUint32(source + at.text, text, true);
  });
  const flags = allowsUnbound ? raw.DEEM_LOAD_ALLOW_UNBOUND : 0;
  return heap.put(raw.deem_load_desc, { flags, sources, source_count: files.length });
}

/** @param {Engine} engine @param {number} desc */
function readDeclarations(engine, desc) {
  const at = engine.heap.take(4);
  const status = engine.api.deem_web_load_declarations(desc, at);
  if (status === raw.DEEM_ERROR_MEMORY) engine.check(status);
  const model = engine.heap.word(at);
  try {
    return new Catalogue(engine, model).declarations();
  } finally {
    engine.api.deem_model_release(model);
  }
}

/** Reads a list, and destroys it. @param {Engine} engine @param {number} list @param {boolean} wantsText */
function takeDiagnostics(engine, list, wantsText) {
  const { api, heap } = engine;
  try {
    /** @type {Public.Diagnostic[]} */
    const diagnostics = engine
      .structs(raw.deem_diagnostic, api.deem_diagnostics_count(list), (i, at) =>
        api.deem_diagnostics_get(list, i, at),
      )
      .map(({ severity, rule, file, line, column, message, help }) => ({
        severity: raw.deem_severity[severity],
        rule,
        file,
        line,
        column,
        message,
        help: reworded(help),
      }));
    const text = wantsText
      ? heap.printed((buffer, capacity) => api.deem_diagnostics_format(list, buffer, capacity))
      : "";
    return { diagnostics, text: reworded(text).trimEnd() };
  } finally {
    api.deem_diagnostics_destroy(list);
  }
}

export class Opened {
  /** @param {Engine} engine @param {Registry} registry @param {number} desc */
  constructor(engine, registry, desc) {
    this.engine = engine;
    this.registry = registry;
    this.desc = desc;
  }

  /**
   * Calls a function that works as deem_model_load does, and gives its findings.
   * @param {(registry: number, desc: number, diagnostics: number) => number} load
   */
  findings(load, allowsErrors = false) {
    const { engine, registry } = this;
    const at = engine.heap.take(4);
    const status = load(registry.address, this.desc, at);
    const hasErrors = status === raw.DEEM_ERROR_DEFINITIONS;
    const hasFailed = status !== raw.DEEM_OK && !(hasErrors && allowsErrors);
    const { diagnostics, text } = takeDiagnostics(engine, engine.heap.word(at), hasFailed);
    if (!hasFailed) return diagnostics;
    if (!text) engine.check(status);
    const hints = registry.untyped
      .filter((name) => diagnostics.some(({ message }) => message.includes(`\`${name}\``)))
      .map(
        (name) =>
          `The method \`${name}\` needs a type: declare it under \`methods:\`, or give it as {returns, run}.`,
      );
    const code = /** @type {Public.ErrorCode} */ (raw.deem_status[status]);
    throw new DeemError(code, [text, ...hints].join("\n\n"), diagnostics);
  }
}

/** @template T @param {Engine} engine @param {Files} files @param {Public.LoadOptions} game @param {(project: Opened) => T} work */
export function withProject(engine, files, game, work) {
  return engine.run(() => {
    const desc = putFiles(engine, files, game.allowUnbound);
    const registry = new Registry(engine, game);
    try {
      /** @type {Declarations | undefined} */
      let declarations;
      registry.add(game, () => (declarations ??= readDeclarations(engine, desc)));
      return work(new Opened(engine, registry, desc));
    } finally {
      registry.release();
    }
  });
}
