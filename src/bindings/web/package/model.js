/** @import { Engine } from "./engine.js" */
/** @import { Registry } from "./registry.js" */
/** @import * as Public from "./types.js" */
import { Catalogue } from "./definitions.js";
import { checkOptions, DeemError } from "./errors.js";
import { filesOf } from "./files.js";
import { LOAD_OPTIONS, withProject } from "./project.js";
import { DISPOSE, World } from "./world.js";

/** Releasing a model calls none of the game's code, so it can be left to the collector. @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((release) => release());

/** Apart from the Model, which it must not keep alive. @param {Registry} registry @param {number} address */
function releaser(registry, address) {
  return () => {
    registry.engine.api.deem_model_release(address);
    registry.release();
  };
}

/** @implements {Public.Model} */
export class Model {
  #address;
  #release;
  /** @type {Public.Definitions | undefined} */
  #definitions;

  /** @param {Registry} registry @param {number} address @param {Public.Diagnostic[]} diagnostics */
  constructor(registry, address, diagnostics) {
    this.engine = registry.engine;
    this.registry = registry;
    this.diagnostics = diagnostics;
    this.#address = address;
    registry.retain();
    this.#release = releaser(registry, address);
    forgotten.register(this, this.#release, this);
  }

  get address() {
    if (!this.#address) throw new DeemError("freed", "the model has been freed");
    return this.#address;
  }

  get definitions() {
    const catalogue = new Catalogue(this.engine, this.address);
    return (this.#definitions ??= this.engine.run(() => catalogue.definitions()));
  }

  /** @param {string} name */
  table(name) {
    const { tables } = this.definitions;
    return this.engine.run(() => new Catalogue(this.engine, this.address).table(name, tables));
  }

  /** @param {Public.WorldOptions} options */
  createWorld(options = {}) {
    return World.create(this, options);
  }

  free() {
    if (!this.#address) return;
    this.#address = 0;
    forgotten.unregister(this);
    this.#release();
  }

  [DISPOSE]() {
    this.free();
  }
}

/** @param {Promise<Engine>} starting @param {Public.Project} project @param {Public.LoadOptions} game */
export async function loadModel(starting, project, game) {
  const [engine, files] = await Promise.all([starting, filesOf(project)]);
  checkOptions("load", game, LOAD_OPTIONS);
  return withProject(engine, files, game, (opened) => {
    const at = engine.heap.take(4);
    try {
      const diagnostics = opened.findings((registry, desc, list) =>
        engine.api.deem_model_load(registry, desc, at, list),
      );
      return new Model(opened.registry, engine.heap.word(at), diagnostics);
    } catch (error) {
      engine.api.deem_model_release(engine.heap.word(at));
      throw error;
    }
  });
}
