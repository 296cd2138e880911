// The colours of a text. playground.css has them, by the classes that are given here.
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { Decoration, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { isDefinition } from "./project.js";

const numberMatcher = new MatchDecorator({
  regexp: /\b\d+(\.\d+)?\b/g,
  decoration: Decoration.mark({ class: "tok-number" }),
});

/** To YAML they are plain words, but they are what a designer looks for. */
const numbers = ViewPlugin.define(
  (view) => ({
    marks: numberMatcher.createDeco(view),
    update(update) {
      this.marks = numberMatcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** @param {string} path */
export function syntaxOf(path) {
  if (!isDefinition(path)) return numbers;
  return [syntaxHighlighting(classHighlighter), /\.json$/i.test(path) ? json() : [yaml(), numbers]];
}
