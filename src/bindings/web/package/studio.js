// The entry "deem/studio": the runtime with the parsers, levels, and the studio for a game's world.
/** @import { Engine } from "./engine.js" */
/** @import { Files } from "./files.js" */
/** @import { PortRequest } from "./studio_port.js" */
/** @import * as Entry from "./studio_types.js" */
import { checkFunction, checkOptions, DeemError, describe, number } from "./errors.js";
import { filesOf } from "./files.js";
import { loadModel, Model } from "./model.js";
import * as raw from "./raw.js";
import { answerOf, FAILED, Folder, refresh, refusal, startEngine } from "./studio_core.js";
import { connect } from "./studio_port.js";
import { DISPOSE, World } from "./world.js";

export { DeemError } from "./errors.js";

/** @type {typeof Entry.init} */
export const init = async (options) => void (await startEngine(options));

/** @type {typeof Entry.load} */
export const load = (project, options = {}) => loadModel(startEngine(), project, options);

let studiosMade = 0;

/** @param {unknown} world */
function checkedWorld(world) {
  if (world instanceof World && "deem_studio_poll" in world.engine.api) return world;
  throw new TypeError(
    `expected a world from the \`load\` of "deem/studio", not ${describe(world)}`,
  );
}

/** A file is saved in the encoding that it had. @param {Uint8Array} bytes */
function textOf(bytes) {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** @implements {Entry.Studio} */
class Studio {
  #engine;
  #world;
  #registry;
  #address;
  #folder;
  #onSave;
  #closePage = () => {};

  /** @param {World} world @param {Files | undefined} files @param {Entry.StudioOptions} options */
  constructor(world, files, { allowUnbound, onSave }) {
    const engine = (this.#engine = world.engine);
    this.#world = world;
    this.#onSave = onSave;
    this.#registry = world.model.registry;
    this.#folder = files && new Folder(engine, `/studios/${++studiosMade}/game`);
    this.#folder?.write(files ?? []);
    this.#address = engine.run(() => {
      const desc = engine.heap.put(raw.deem_studio_desc, {
        load_flags: allowUnbound ? raw.DEEM_LOAD_ALLOW_UNBOUND : 0,
        path: this.#folder?.root,
        registry: this.#registry.address,
      });
      return engine.word((at) => engine.api.deem_studio_create(desc, at));
    });
    this.#registry.retain();
  }

  /** @param {HTMLIFrameElement | Window} place @param {URL} page */
  show(place, page) {
    const isFrame = place instanceof HTMLIFrameElement;
    const disconnect = connect(() => (isFrame ? place.contentWindow : place), page.origin, {
      answer: (request) => this.#answer(request),
    });
    if (isFrame) place.src = page.href;
    else place.location.href = page.href;
    this.#closePage = () => {
      disconnect();
      if (!isFrame) place.close();
    };
  }

  /** The studio may give the world another model meanwhile. @template T @param {(engine: Engine) => T} work */
  #use(work) {
    if (!this.#address) throw new DeemError("freed", "the studio has been freed");
    const [engine, world] = [this.#engine, this.#world];
    const running = () => (world.isFreed ? 0 : engine.api.deem_world_model(world.address));
    const before = running();
    return engine.run(() => {
      try {
        engine.check(engine.api.deem_studio_poll(this.#address, world.isFreed ? 0 : world.address));
        return work(engine);
      } finally {
        if (running() !== before && !world.isFreed) {
          world.hold(new Model(this.#registry, engine.api.deem_web_retain_model(running()), []));
        }
      }
    });
  }

  /** What the game's functions throw is the game's to hear of, but the page must get an answer. @param {PortRequest} request */
  #answer(request) {
    try {
      const answer = this.#use((engine) => answerOf(engine, this.#address, request));
      const changes = (request.body !== undefined && this.#folder?.changes()) || [];
      if (changes.length > 0) {
        this.#onSave?.(Object.fromEntries(changes.map(({ path, after }) => [path, textOf(after)])));
      }
      return answer;
    } catch (error) {
      reportError(error);
      return refusal(FAILED, String(error));
    }
  }

  get world() {
    return this.#world;
  }

  /** @param {Entry.World} world */
  set world(world) {
    this.#world = checkedWorld(world);
  }

  /** @param {number} dt */
  pace(dt) {
    return this.#use(({ api }) => api.deem_studio_pace(this.#address, number("`dt`", dt)));
  }

  /** @param {Entry.Project} project */
  async reload(project) {
    const files = await filesOf(project);
    return this.#use((engine) => {
      if (!this.#folder)
        throw new DeemError("refused", "the studio was attached without a `project`");
      this.#folder.write(files);
      return refresh(engine, this.#address);
    });
  }

  free() {
    if (!this.#address) return;
    this.#use(({ api }) => api.deem_studio_destroy(this.#address));
    this.#address = 0;
    this.#closePage();
    this.#folder?.write([]);
    this.#registry.release();
  }

  [DISPOSE]() {
    this.free();
  }
}

/** @type {typeof Entry.attachStudio} */
export const attachStudio = async (given, options = {}) => {
  checkOptions("attachStudio", options, ["frame", "project", "onSave", "allowUnbound", "page"]);
  const world = checkedWorld(given);
  const { frame, project, onSave, page = new URL("./studio.html", import.meta.url) } = options;
  if (onSave !== undefined) checkFunction("`onSave`", onSave);
  if (typeof document === "undefined") throw new DeemError("refused", "the studio needs a window");
  if (frame !== undefined && !(frame instanceof HTMLIFrameElement)) {
    throw new TypeError(`\`frame\` must be an iframe, not ${describe(frame)}`);
  }
  const address = new URL(page, document.baseURI);
  // Before anything is awaited, as browsers open a window only in answer to a click.
  const popup = frame ? null : open("", "_blank", "popup,width=1280,height=800");
  const place = frame ?? popup;
  if (!place)
    throw new DeemError("refused", "the browser did not open a window: call this from a click");
  try {
    const studio = new Studio(
      world,
      project === undefined ? undefined : await filesOf(project),
      options,
    );
    studio.show(place, address);
    return studio;
  } catch (error) {
    popup?.close();
    throw error;
  }
};
