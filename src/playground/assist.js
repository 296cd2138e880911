// Brings the language server's answers into the editor: marks, fixes, completion and help.
/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorState } from "@codemirror/state" */
/** @import { Editor } from "./editor.js" */
/** @import * as L from "./lsp.js" */
import { autocompletion } from "@codemirror/autocomplete";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, hoverTooltip, keymap, tooltips } from "@codemirror/view";
import { render } from "../studio/page/ui/dom.js";
import { message as withCode } from "../studio/page/ui/message.js";
import { offsetOf } from "./editor.js";
import { pathOf } from "./uri.js";

/** @typedef {<Name extends keyof L.Answers>(name: Name, path: string, position: L.Position) => Promise<L.Answers[Name] | null>} Ask */

export const SEVERITIES = /** @type {const} */ ({ 1: "error", 2: "warning", 3: "info" });

/** A name, perhaps with a dot after it. Numbers do not call for completion. */
const WORD_BEFORE = /(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*\.?$/u;

/** @param {EditorState} state @param {number} offset @returns {L.Position} */
function positionOf({ doc }, offset) {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

/** @param {EditorState} state @param {L.Range} range */
function spanOf(state, { start, end }) {
  return { from: offsetOf(state, start), to: offsetOf(state, end) };
}

/** @param {string} text */
function card(text) {
  const element = document.createElement("div");
  element.className = "card";
  render(element, withCode(text.trim()));
  return element;
}

/** @param {Ask} ask @param {string} path */
function completion(ask, path) {
  /** @param {CompletionContext} context */
  async function source(context) {
    const { state, pos, explicit } = context;
    if (!explicit && !context.matchBefore(WORD_BEFORE)) return null;
    const { items = [] } = (await ask("completion", path, positionOf(state, pos))) ?? {};
    if (items.length === 0) return null;
    const from = offsetOf(state, items[0].textEdit.range.start);
    // After a whole name, Enter must start a new line.
    const typed = state.sliceDoc(from, pos);
    if (!explicit && items.some(({ textEdit }) => textEdit.newText === typed)) return null;
    const options = items.map(({ label, detail, documentation, textEdit }, index) => ({
      label,
      detail: detail?.replaceAll("`", ""),
      apply: textEdit.newText,
      info: documentation && (() => card(documentation)),
      boost: -index / items.length,
    }));
    return { from, options };
  }
  return autocompletion({ override: [source], icons: false });
}

/** @param {Ask} ask @param {string} path */
function help(ask, path) {
  return hoverTooltip(async ({ state }, offset) => {
    const answer = await ask("hover", path, positionOf(state, offset));
    if (!answer) return null;
    const { from, to } = spanOf(state, answer.range);
    return { pos: from, end: to, create: () => ({ dom: card(answer.contents.value) }) };
  });
}

/** @param {Ask} ask @param {string} path @param {Editor} editor */
function definitions(ask, path, editor) {
  /** @param {EditorView} view @param {number | null} offset */
  function jump({ state }, offset) {
    if (offset === null) return false;
    ask("definition", path, positionOf(state, offset)).then((places) => {
      if (places?.length) editor.goTo(pathOf(places[0].uri), places[0].range.start);
    });
    return true;
  }
  return [
    keymap.of([{ key: "F12", run: (view) => jump(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && jump(view, view.posAtCoords(event)),
    }),
  ];
}

/** @param {Ask} ask @param {string} path @param {Editor} editor */
export function assistance(ask, path, editor) {
  return [
    tooltips({ position: "fixed" }),
    lintGutter(),
    completion(ask, path),
    help(ask, path),
    definitions(ask, path, editor),
  ];
}

/** @param {Editor} editor @param {L.Finding["fixes"][number]} fix */
export function applyFix(editor, { edits }) {
  for (const [path, list] of edits) {
    const state = editor.stateOf(path);
    const changes = list.map(({ range, newText }) => ({
      ...spanOf(state, range),
      insert: newText,
    }));
    editor.update(path, { changes });
  }
}

/** The findings must be of the editor's present texts. @param {Editor} editor @param {L.Finding[]} findings */
export function mark(editor, findings) {
  const { files } = editor;
  for (const path of Object.keys(files)) {
    const state = editor.stateOf(path);
    const own = findings.filter((finding) => finding.path === path);
    const marks = own.map(({ range, severity, code, message, fixes }) => ({
      ...spanOf(state, range),
      severity: SEVERITIES[severity],
      source: code,
      message,
      renderMessage: () => card(message),
      actions: fixes.map((fix) => ({
        name: fix.title.replaceAll("`", ""),
        apply: () => editor.files === files && applyFix(editor, fix),
      })),
    }));
    editor.update(path, setDiagnostics(state, marks));
  }
}
