// The project that is open, and the two workers on it: one for its world, and one for its text.
/** @import * as P from "../studio/page/protocol.js" */
/** @import { Ask } from "./assist.js" */
/** @import { Finding } from "./lsp.js" */
/** @import { Files } from "./project.js" */
import { connect } from "#package/studio_port.js";
import { assistance, mark } from "./assist.js";
import { Editor } from "./editor.js";
import { isDefinition } from "./project.js";
import { Remote } from "./remote.js";
import * as shelf from "./shelf.js";

/** After the last key, so that half a word is seldom run. */
const PAUSE_MILLISECONDS = 250;

/** @typedef {{remote: Remote, files: Files | null, isBusy: boolean}} Follower `files` is what it was last given. */

export class Session {
  name = "";
  /** @type {Finding[]} */
  findings = [];
  /** The texts that the findings are of. @type {Files | null} */
  linted = null;
  /** Why it stopped by itself. */
  failure = "";
  /** The studio's page, while the world runs. @type {HTMLIFrameElement | null} */
  frame = null;
  /** @type {Follower | null} */
  #world = null;
  /** @type {Follower | null} */
  #linter = null;
  #isKeeping = true;
  #disconnect = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @type {Editor} */
  editor = new Editor((path) => assistance(this.#ask, path, this.editor), {
    edited: () => this.#edited(),
    shown: () => this.#changed(),
  });

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get project() {
    return { name: this.name, files: this.editor.files };
  }

  get isLate() {
    return Boolean(this.#world?.remote.isLate || this.#linter?.remote.isLate);
  }

  get isLoading() {
    return this.#world?.remote.isReady === false;
  }

  /** A project that hangs would hang again after a reload, so it is held as if it were stopped. */
  #changed() {
    const isHeld = !this.#world || this.isLate;
    shelf.keepPlace({ name: this.name, path: this.editor.path, isHeld });
    this.onChange();
  }

  /** One that is not on the shelf gives way to the first example. @param {Partial<shelf.Place>} place */
  open({ name = "", path = "", isHeld = false }) {
    const files = shelf.filesOf(name);
    if (!files) {
      this.open({ name: shelf.exampleNames[0] });
      return;
    }
    this.stop();
    this.name = name;
    this.findings = [];
    this.linted = null;
    this.editor.load(files, Object.hasOwn(files, path) ? path : mainFile(files));
    if (!isHeld) this.run();
  }

  /** Takes in what another tab has typed, so that neither overwrites the other. */
  catchUpWithShelf() {
    const files = shelf.filesOf(this.name);
    if (!files) return;
    // Writing it back could undo that tab's next key.
    this.#isKeeping = false;
    this.editor.become(files);
    this.#isKeeping = true;
  }

  /** @returns {Follower} */
  #startWorker() {
    const remote = new Remote({
      changed: () => this.#changed(),
      failed: (reason) => this.stop(reason),
    });
    return { remote, files: null, isBusy: false };
  }

  run() {
    this.stop();
    const world = (this.#world = this.#startWorker());
    world.files = this.editor.files;
    world.remote.call("openWorld", world.files);
    const frame = (this.frame = document.createElement("iframe"));
    Object.assign(frame, { title: "Studio", name: this.name, src: "studio.html" });
    this.#disconnect = connect(() => frame.contentWindow, location.origin, {
      answer: (request) => this.#answer(world, request),
      show: ({ file, line, column }) =>
        this.editor.goTo(file, { line: line - 1, character: column - 1 }),
    });
    this.#catchUp();
    this.#changed();
  }

  /** @param {string} [failure] */
  stop(failure = "") {
    clearTimeout(this.#timer);
    this.#disconnect();
    this.#world?.remote.stop();
    this.#linter?.remote.stop();
    this.#world = this.#linter = this.frame = null;
    this.failure = failure;
    if (this.name) this.#changed();
  }

  /** @param {Follower} world @param {P.PortRequest} request */
  async #answer(world, request) {
    // A change in the studio must build on all that has been typed.
    if (request.body !== undefined) this.#catchUp();
    const { answer, changes } = await world.remote.call("answer", request);
    for (const change of changes) this.editor.merge(change);
    return answer;
  }

  /** @type {Ask} */
  #ask = async (name, path, position) => {
    const answer = await this.#linter?.remote.call("ask", this.editor.files, name, path, position);
    return /** @type {any} */ (answer ?? null);
  };

  #edited() {
    if (this.#isKeeping) shelf.keep(this.project);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#catchUp(), PAUSE_MILLISECONDS);
    this.#changed();
  }

  /** A stopped project is still linted once it is edited, which helps to mend it. */
  #catchUp() {
    this.#linter ??= this.#startWorker();
    if (this.#world) this.#follow(this.#world, (remote, files) => remote.call("write", files));
    this.#follow(this.#linter, async (remote, files) => {
      const findings = await remote.call("lint", files);
      if (files !== this.editor.files) return;
      Object.assign(this, { findings, linted: files });
      mark(this.editor, findings);
      this.#changed();
    });
  }

  /**
   * Gives a worker the latest texts, and none that typing has overtaken while it was busy.
   * @param {Follower} follower @param {(remote: Remote, files: Files) => Promise<void>} give
   */
  async #follow(follower, give) {
    if (follower.isBusy) return;
    follower.isBusy = true;
    while (follower.files !== this.editor.files) {
      follower.files = this.editor.files;
      await give(follower.remote, follower.files);
    }
    follower.isBusy = false;
  }
}

/** The one that says most about agents. @param {Files} files */
function mainFile(files) {
  const paths = Object.keys(files).sort();
  /** @param {RegExp} section */
  const having = (section) => paths.find((path) => isDefinition(path) && section.test(files[path]));
  return having(/^agents:/m) ?? having(/^actions:/m) ?? having(/^/) ?? paths[0];
}
