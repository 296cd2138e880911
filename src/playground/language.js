// deem's language server, kept in step with the texts that each question comes with.
/** @import { Engine } from "#package/engine.js" */
/** @import * as L from "./lsp.js" */
/** @import { Files } from "./project.js" */
import * as raw from "#package/raw.js";
import { Folder } from "#package/studio_core.js";
import { bareRegistry, encoded } from "./module.js";
import { MOST_FINDINGS } from "./project.js";
import { pathOf, ROOT, uriOf } from "./uri.js";

/** @param {L.Diagnostic[]} diagnostics */
function gravest(diagnostics) {
  return diagnostics.toSorted((a, b) => a.severity - b.severity).slice(0, MOST_FINDINGS);
}

export class Language {
  /** @type {Files} */
  #files = {};
  /** By path. @type {Map<string, L.Diagnostic[]>} */
  #diagnostics = new Map();
  /** Of the last request. @type {any} */
  #result;
  #version = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.folder = new Folder(engine, ROOT);
    const user = engine.listen((/** @type {number} */ at) =>
      this.#take(JSON.parse(engine.heap.text(at))),
    );
    const deliver = engine.pointer(raw.deem_web_message_fn, undefined);
    this.server = engine.api.deem_web_lsp_open(bareRegistry(engine), deliver, user);
    if (!this.server) engine.check(raw.DEEM_ERROR_MEMORY);
    this.#request("initialize", { rootUri: `file://${ROOT}` });
  }

  /** @param {{method?: string, params?: any, result?: unknown}} message */
  #take({ method, params, result }) {
    if (!method) this.#result = result ?? null;
    else this.#diagnostics.set(pathOf(params.uri), gravest(params.diagnostics));
  }

  /** @param {string} method @param {object} params @param {number} [id] */
  #send(method, params, id) {
    const { engine } = this;
    const message = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    engine.run(() =>
      engine.check(engine.api.deem_web_lsp_receive(this.server, engine.heap.putText(message))),
    );
  }

  /** @param {string} method @param {object} params */
  #request(method, params) {
    this.#send(method, params, 1);
    return this.#result;
  }

  /** Every file is open, so that each has its findings. @param {Files} files */
  #become(files) {
    // That file marks the folder as one project, whatever is in it.
    this.folder.write(encoded({ ...files, ".deem": "" }));
    for (const path of Object.keys(this.#files)) {
      if (!(path in files))
        this.#send("textDocument/didClose", { textDocument: { uri: uriOf(path) } });
    }
    for (const [path, text] of Object.entries(files)) {
      const document = { uri: uriOf(path), version: ++this.#version };
      if (!(path in this.#files)) {
        this.#send("textDocument/didOpen", { textDocument: { ...document, text } });
      } else if (text !== this.#files[path]) {
        this.#send("textDocument/didChange", {
          textDocument: document,
          contentChanges: [{ text }],
        });
      }
    }
    this.#files = files;
  }

  /** @param {string} path @returns {L.Finding[]} */
  #findingsOf(path) {
    const diagnostics = this.#diagnostics.get(path) ?? [];
    if (diagnostics.length === 0) return [];
    const last = Math.max(...diagnostics.map(({ range }) => range.end.line));
    const range = { start: { line: 0, character: 0 }, end: { line: last, character: 0 } };
    /** @type {L.CodeAction[]} */
    const actions =
      this.#request("textDocument/codeAction", { textDocument: { uri: uriOf(path) }, range }) ?? [];
    const fixes = new Map(actions.map((action) => [JSON.stringify(action.diagnostics[0]), action]));
    return diagnostics.map((diagnostic) => {
      const action = fixes.get(JSON.stringify(diagnostic));
      const changes = Object.entries(action?.edit.changes ?? {});
      /** @type {[string, L.TextEdit[]][]} */
      const edits = changes.map(([uri, list]) => [pathOf(uri), list]);
      return { ...diagnostic, path, fixes: action ? [{ title: action.title, edits }] : [] };
    });
  }

  /** @param {Files} files */
  lint(files) {
    const { engine } = this;
    this.#become(files);
    engine.run(() => engine.check(engine.api.deem_web_lsp_publish(this.server)));
    return Object.keys(files)
      .sort()
      .flatMap((path) => this.#findingsOf(path));
  }

  /** @param {Files} files @param {keyof L.Answers} name @param {string} path @param {L.Position} position @returns {unknown} */
  ask(files, name, path, position) {
    this.#become(files);
    return this.#request(`textDocument/${name}`, { textDocument: { uri: uriOf(path) }, position });
  }
}
