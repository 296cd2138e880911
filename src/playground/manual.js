// Makes web pages of docs/, for a designer who has only the playground.
import * as fs from "node:fs";
import * as path from "node:path";
import { Marked } from "marked";

/** The pages at the side of each. The others are reached by their links. */
const CONTENTS = {
  Start: ["first-steps", "playground", "studio", "glossary"],
  Write: [
    "format",
    "behaviour",
    "planning",
    "data",
    "spreadsheets",
    "together",
    "tuning",
    "levels",
  ],
  Check: ["linting", "fixing", "questions"],
  "Look up": ["reference", "engines"],
};

/** As GitHub makes it, since the docs' links count on that. @param {string} heading */
function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** Null for a file of the repository that is not a page here. @param {string} href */
function addressOf(href) {
  if (/^(#|https:)/.test(href)) return href;
  return /^[\w-]+\.md(#|$)/.test(href) ? href.replace(".md", ".html") : null;
}

const markdown = new Marked({
  renderer: {
    heading({ text, tokens, depth }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      const [address, words] = [addressOf(href), this.parser.parseInline(tokens)];
      return address ? `<a href="${address}">${words}</a>` : words;
    },
  },
});

/** @param {string} text */
function titleOf(text) {
  return markdown.parseInline(text.slice("# ".length, text.indexOf("\n")));
}

/** @param {Record<string, string>} texts @param {string} current */
function contents(texts, current) {
  /** @param {string} name */
  const link = (name) =>
    `<a href="${name}.html"${name === current ? ' aria-current="page"' : ""}>${titleOf(texts[name])}</a>`;
  return Object.entries(CONTENTS)
    .map(([group, names]) => `<h2>${group}</h2>${names.map(link).join("")}`)
    .join("\n");
}

/** @param {Record<string, string>} texts @param {string} name */
function page(texts, name) {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="referrer" content="no-referrer" />
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self'; style-src 'self'" />
<title>${titleOf(texts[name])} · deem</title>
<link rel="icon" href="../icon.svg" />
<link rel="stylesheet" href="manual.css" />
<main>${markdown.parse(texts[name])}</main>
<nav aria-label="Manual"><a href="../index.html"><b>deem</b> playground</a>${contents(texts, name)}</nav>
</html>
`;
}

/** @param {string} root The repository's. @param {string} folder */
export function writeManual(root, folder) {
  const docs = path.join(root, "docs");
  fs.cpSync(docs, folder, { recursive: true, filter: (file) => !file.endsWith(".md") });
  const files = fs.readdirSync(docs).filter((file) => file.endsWith(".md"));
  const texts = Object.fromEntries(
    files.map((file) => [
      path.basename(file, ".md"),
      fs.readFileSync(path.join(docs, file), "utf8"),
    ]),
  );
  for (const name of Object.keys(texts))
    fs.writeFileSync(path.join(folder, `${name}.html`), page(texts, name));
}
