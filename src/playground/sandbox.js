// The studio's own world, as `deem studio` runs it.
/** @import { Engine } from "#package/engine.js" */
/** @import { PortRequest } from "#package/studio_port.js" */
/** @import { Files } from "./project.js" */
import { answerOf, Folder } from "#package/studio_core.js";
import { bareRegistry, encoded } from "./module.js";
import { ROOT } from "./uri.js";

export class Sandbox {
  /** @param {Engine} engine @param {Files} files @param {(error: unknown) => void} onError */
  constructor(engine, files, onError) {
    this.engine = engine;
    this.onError = onError;
    this.folder = new Folder(engine, ROOT);
    this.folder.write(encoded(files));
    const { api, heap } = engine;
    const registry = bareRegistry(engine);
    this.studio = engine.run(() =>
      engine.word((at) => api.deem_web_sandbox_create(registry, heap.putText(ROOT), at)),
    );
    this.#command("play");
    this.#advance();
  }

  /** @param {string} command */
  #command(command) {
    this.answer({ path: "/api/world", query: [], body: JSON.stringify({ command }) });
  }

  #advance() {
    const { engine } = this;
    try {
      const rest = engine.run(() => {
        const at = engine.heap.take(8);
        engine.check(engine.api.deem_web_sandbox_advance(this.studio, at));
        return engine.heap.view.getFloat64(at, true);
      });
      setTimeout(() => this.#advance(), Math.ceil(1000 * rest));
    } catch (error) {
      this.onError(error);
    }
  }

  /** An edit to how the world starts would seem to do nothing without a restart. @param {Files} files */
  write(files) {
    const { engine } = this;
    this.folder.write(encoded(files));
    const needsRestart = engine.run(() =>
      engine.word((at) => engine.api.deem_web_sandbox_refresh(this.studio, at)),
    );
    if (needsRestart) this.#command("restart");
  }

  /** Also gives what the request has changed in the files. @param {PortRequest} request */
  answer(request) {
    const answer = answerOf(this.engine, this.studio, request);
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const changes = (request.body === undefined ? [] : this.folder.changes()).map((change) => ({
      path: change.path,
      before: decoder.decode(change.before),
      after: decoder.decode(change.after),
    }));
    return { answer, changes };
  }
}
