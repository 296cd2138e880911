// The project's texts, each with its own undo history, and the one view that shows them.
/** @import { Extension, TransactionSpec } from "@codemirror/state" */
/** @import { Files } from "./project.js" */
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { syntaxOf } from "./syntax.js";

/** @type {import("@codemirror/state").StateEffectType<{from: number, to: number}>} */
const light = StateEffect.define();

/** Lights the lines that the studio wrote, until the next change. */
const lit = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const { from = 0, to = 0 } = effects.find((effect) => effect.is(light))?.value ?? {};
    if (from === to) return docChanged ? Decoration.none : marks;
    const lines = [newDoc.lineAt(from), newDoc.lineAt(to - 1)];
    return Decoration.set(
      Decoration.mark({ class: "written" }).range(lines[0].from, Math.max(lines[1].to, to)),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

const COMMON = [
  lineNumbers(),
  history(),
  drawSelection(),
  highlightActiveLine(),
  highlightSelectionMatches(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  lit,
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    // The text is always saved, and the browser would offer to save the page.
    { key: "Mod-s", run: () => true },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    indentWithTab,
  ]),
];

/** The one replacement that makes `after` of `before`. @param {string} before @param {string} after */
function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const insert = after.slice(head, after.length - tail);
  return ChangeSet.of({ from: head, to: before.length - tail, insert }, before.length);
}

export class Editor {
  /** Of the files that have been shown or marked. @type {Map<string, EditorState>} */
  #states = new Map();
  view = new EditorView();
  /** It is replaced, and never changed, so that an answer can be told to be of older texts. @type {Files} */
  files = {};
  path = "";

  /**
   * @param {(path: string) => Extension} extensionsOf
   * @param {{edited: () => void, shown: () => void}} listener
   */
  constructor(extensionsOf, listener) {
    this.extensionsOf = extensionsOf;
    this.listener = listener;
  }

  /** @param {string} path */
  stateOf(path) {
    if (path === this.path) return this.view.state;
    const state = this.#states.get(path) ?? this.#newState(path);
    this.#states.set(path, state);
    return state;
  }

  /** @param {string} path */
  #newState(path) {
    const extensions = [
      this.extensionsOf(path),
      syntaxOf(path),
      COMMON,
      EditorView.contentAttributes.of({ "aria-label": `Text of ${path}` }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && this.#take(path, state),
      ),
    ];
    return EditorState.create({ doc: this.files[path], extensions });
  }

  /** @param {string} path @param {EditorState} state */
  #take(path, state) {
    this.files = { ...this.files, [path]: state.doc.toString() };
    this.listener.edited();
  }

  /** Changes any file, on show or not. @param {string} path @param {TransactionSpec} spec */
  update(path, spec) {
    if (path === this.path) return this.view.dispatch(spec);
    const { state, docChanged } = this.stateOf(path).update(spec);
    this.#states.set(path, state);
    if (docChanged) this.#take(path, state);
  }

  /** @param {string} path */
  show(path) {
    if (path === this.path || !Object.hasOwn(this.files, path)) return;
    const state = this.stateOf(path);
    if (Object.hasOwn(this.files, this.path)) this.#states.set(this.path, this.view.state);
    this.path = path;
    this.view.setState(state);
    this.#scrollTo(state.selection.main.head);
    this.listener.shown();
  }

  /** @param {number} offset */
  #scrollTo(offset) {
    this.view.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "center" }) });
  }

  /** Puts the cursor at a line and a character, both from 0. @param {string} path @param {import("./lsp.js").Position} position */
  goTo(path, position) {
    this.show(path);
    if (path !== this.path) return;
    const anchor = offsetOf(this.view.state, position);
    this.view.dispatch({ selection: { anchor } });
    this.#scrollTo(anchor);
    this.view.focus();
  }

  /** Starts on another project. @param {Files} files @param {string} path */
  load(files, path) {
    this.#states.clear();
    this.files = files;
    this.path = "";
    this.show(path);
  }

  /** Adds, removes and changes files. A change can be undone. @param {Files} files */
  become(files) {
    for (const path of this.#states.keys()) if (!(path in files)) this.#states.delete(path);
    const old = this.files;
    this.files = Object.fromEntries(Object.keys(files).map((at) => [at, old[at] ?? files[at]]));
    for (const [path, text] of Object.entries(this.files)) {
      if (text !== files[path]) this.update(path, { changes: difference(text, files[path]) });
    }
    if (!(this.path in files)) this.show(Object.keys(files).sort()[0]);
    this.listener.edited();
  }

  /** Shows a change that was made to an earlier text, and keeps what was typed since. @param {{path: string, before: string, after: string}} change */
  merge({ path, before, after }) {
    if (!(path in this.files)) return;
    const changes = difference(before, after).map(difference(before, this.files[path]));
    this.show(path);
    changes.iterChangedRanges((_from, _to, from, to) => {
      const effects = [light.of({ from, to }), EditorView.scrollIntoView(from, { yMargin: 120 })];
      this.view.dispatch({ changes, effects });
    });
  }
}

/** @param {EditorState} state @param {import("./lsp.js").Position} position */
export function offsetOf({ doc }, { line, character }) {
  const { from, to } = doc.line(Math.min(Math.max(line + 1, 1), doc.lines));
  return Math.min(from + Math.max(character, 0), to);
}
