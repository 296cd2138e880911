// The colours and the wrapping of a text. playground.css has the styles.
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { isDefinition } from "./project.js";

const DEEPEST_HANG = 24;

/** To YAML they are plain words, but they are what a designer looks for. */
const numberMatcher = new MatchDecorator({
  regexp: /\b\d+(\.\d+)?\b/g,
  decoration: Decoration.mark({ class: "tok-number" }),
});

/** In YAML, a wrapped line must not look like a key at the top. */
const indentMatcher = new MatchDecorator({
  regexp: /^ *\S/g,
  decorate(add, from, to) {
    const style = `--indent: ${Math.min(to - from + 1, DEEPEST_HANG)}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

/** @param {MatchDecorator} matcher */
function decorated(matcher) {
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(update) {
        if (update.docChanged || update.viewportChanged)
          this.marks = matcher.createDeco(update.view);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

const numbers = decorated(numberMatcher);
const wrapping = [EditorView.lineWrapping, decorated(indentMatcher)];

/** @param {string} path */
export function syntaxOf(path) {
  if (!isDefinition(path)) return numbers;
  return [
    wrapping,
    syntaxHighlighting(classHighlighter),
    /\.json$/i.test(path) ? json() : [yaml(), numbers],
  ];
}
