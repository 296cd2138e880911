// The colours, the wrapping and the indentation of a text. playground.css has the styles.
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { indentService, syntaxHighlighting } from "@codemirror/language";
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

/** A line that ends in a key, an open bracket or the mark of a block of text. */
const OPENS_BLOCK = /^[^#]*(:|[[{]|: +[|>][-+]?)\s*(\s#.*)?$/;

/** For Enter. The parser's own rule needs the next line, which has not been typed yet. */
const yamlIndentation = indentService.of((context, offset) => {
  if (context.simulatedBreak === null || /^\s*[\]}]/.test(context.textAfterPos(offset))) return;
  const { text } = context.lineAt(offset, -1);
  if (OPENS_BLOCK.test(text)) return text.search(/[^\s-]/) + context.unit;
  return text.length - text.trimStart().length;
});

/** @param {string} path */
export function syntaxOf(path) {
  if (!isDefinition(path)) return numbers;
  return [
    wrapping,
    syntaxHighlighting(classHighlighter),
    /\.json$/i.test(path) ? json() : [yaml(), yamlIndentation, numbers],
  ];
}
