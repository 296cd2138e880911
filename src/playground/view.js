// The page: a bar at the top, the text on the left, and the studio on the right.
/** @import { Child } from "../studio/page/ui/dom.js" */
/** @import { IconName } from "../studio/page/ui/icons.js" */
/** @import { Finding } from "./lsp.js" */
import { h } from "../studio/page/ui/dom.js";
import { arrowOf, drag } from "../studio/page/ui/drag.js";
import { icon } from "../studio/page/ui/icons.js";
import { message as withCode } from "../studio/page/ui/message.js";
import { clamp } from "../studio/page/ui/numbers.js";
import { counted } from "../studio/page/ui/words.js";
import { applyFix, SEVERITIES } from "./assist.js";
import * as commands from "./commands.js";
import { dialog } from "./dialogs.js";
import { downloadZip, pickedOf } from "./disk.js";
import { MOST_FINDINGS } from "./project.js";
import * as shelf from "./shelf.js";
import { changed, session } from "./state.js";

const MOST_FINDINGS_LISTED = 50;
const WIDTH = { least: 20, usual: 35, most: 70, step: 2 };

/** Of the text, as a percentage of the window. */
let textWidth = shelf.lastWidth() || WIDTH.usual;

/** A narrow bar shows only the icons. @param {string} label */
function wordsOf(label) {
  return h("span.words", null, label);
}

/** @param {IconName | null} name @param {string} label @param {() => unknown} onclick @param {object} [props] */
function button(name, label, onclick, props) {
  return h("button.button", { onclick, ...props }, name && icon(name), wordsOf(label));
}

/** @param {IconName} name @param {string} label @param {() => unknown} onclick @param {object} [props] */
function tool(name, label, onclick, props) {
  return h("button.tool", { onclick, title: label, "aria-label": label, ...props }, icon(name));
}

/** @param {string[]} kept */
function projectChoice(kept) {
  /** @param {string} name @param {string} [words] */
  const option = (name, words = name) => h("option", { key: name, value: name }, words);
  const own = kept.filter((name) => !shelf.exampleNamed(name)).sort();
  const examples = shelf.exampleNames.map((name) =>
    option(name, kept.includes(name) ? `${name} (edited)` : name),
  );
  /** @param {Event} event */
  const onchange = ({ target }) =>
    session.open({ name: /** @type {HTMLSelectElement} */ (target).value });
  return h(
    "select",
    { "aria-label": "Project", title: "Project", value: session.name, onchange },
    h("optgroup", { label: "Examples" }, examples),
    own.length > 0 &&
      h(
        "optgroup",
        { label: "Yours" },
        own.map((name) => option(name)),
      ),
  );
}

/** @param {string} label @param {string} title @param {object} props Of its input. */
function picker(label, title, props) {
  /** @param {Event} event */
  const onchange = async ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.files?.length) await commands.openFiles(pickedOf(input.files));
    input.value = "";
  };
  const input = h("input", { type: "file", onchange, ...props });
  const name = "webkitdirectory" in props ? "folder" : "upload";
  return h("label.button.quiet", { title }, icon(name), wordsOf(label), input);
}

function bar() {
  const kept = shelf.keptNames();
  const example = shelf.exampleNamed(session.name);
  const quiet = { class: "quiet" };
  return h(
    "header.bar",
    null,
    h("img", { src: "icon.svg", alt: "", width: 22, height: 22 }),
    h("h1", null, "deem ", h("span", null, "playground")),
    projectChoice(kept),
    kept.includes(session.name) &&
      button(example ? "restart" : "trash", example ? "Reset" : "Delete", commands.discardProject, {
        ...quiet,
        title: example ? "Go back to the example as it came" : "Delete this project",
      }),
    h("p.aside", { title: example?.about }, example?.about),
    h("span.spacer"),
    session.frame
      ? button("stop", "Stop", () => session.stop(), { ...quiet, title: "Stop all work on it" })
      : button("play", "Run", () => session.run(), { ...quiet, title: "Run it" }),
    h("span.rule"),
    button("plus", "New", commands.newProject, { ...quiet, title: "Start a project of your own" }),
    picker("Open files", "Open a zip or a project's files, or add a sheet. Dropping works too.", {
      multiple: true,
      accept: ".zip,.yaml,.yml,.json,.csv,.tsv,.obj",
    }),
    picker("Open folder", "Open a project's folder", { webkitdirectory: true }),
    button("download", "Download", () => downloadZip(session.project), {
      ...quiet,
      title: "Save the project as a zip",
    }),
    h(
      "a.button.quiet",
      { href: "manual/first-steps.html", target: "_blank", title: "Read the manual" },
      icon("book"),
      wordsOf("Manual"),
    ),
    button("link", "Share", commands.share, { class: "primary" }),
  );
}

/** @param {"bad" | "warn"} tone @param {string} title @param {string} text @param {Child} remedy */
function banner(tone, title, text, remedy) {
  return h(
    "div.banner",
    { key: title, class: tone, role: "alert" },
    icon("warning"),
    h("strong", null, title),
    h("span.name", null, text),
    remedy,
  );
}

function banners() {
  return h(
    "div.banners",
    null,
    session.isLate &&
      banner(
        "warn",
        "This project is taking a long time.",
        "Wait for it, or stop it. Your text is kept either way.",
        button("stop", "Stop it", () => session.stop()),
      ),
    shelf.isAtRisk(session.name) &&
      banner(
        "bad",
        "This browser cannot keep your work.",
        "Its storage is full or switched off.",
        button("download", "Download it", () => downloadZip(session.project)),
      ),
  );
}

/** @param {Finding[]} findings */
function toneOf(findings) {
  const gravest = Math.min(...new Set(findings.map(({ severity }) => severity)));
  return gravest === 1 ? "bad" : gravest === 2 ? "warn" : null;
}

/** @param {string} path */
function fileTab(path) {
  const { editor, findings } = session;
  const tone = toneOf(findings.filter((finding) => finding.path === path));
  const props = { key: path, title: path, class: tone, onclick: () => editor.show(path) };
  return h("button", { ...props, "aria-current": path === editor.path ? "page" : null }, path);
}

function fileBar() {
  return h(
    "header",
    null,
    h(
      "nav.files",
      { "aria-label": "Files" },
      Object.keys(session.editor.files).sort().map(fileTab),
    ),
    tool("plus", "Add a file", commands.addFile),
    tool("pencil", "Rename this file", commands.renameFile),
    tool("trash", "Delete this file", commands.deleteFile, { disabled: !commands.canDeleteFile() }),
  );
}

/** @param {Finding} finding */
function findingRow(finding) {
  const { editor } = session;
  const { path, range, severity, message, fixes } = finding;
  const word = SEVERITIES[severity];
  const disabled = session.linted !== editor.files;
  return h(
    "li",
    { class: toneOf([finding]) },
    h(
      "button.finding",
      { onclick: () => editor.goTo(path, range.start) },
      icon(word === "info" ? "note" : word),
      h("span", null, withCode(message)),
      h("span.place", null, `${path}:${range.start.line + 1}`),
    ),
    fixes
      .slice(0, 1)
      .map((fix) =>
        button(null, "Fix", () => applyFix(editor, fix), { disabled, title: fix.title }),
      ),
  );
}

function verdict() {
  const { findings, frame, linted } = session;
  const [errors, warnings, notes] = [1, 2, 3].map(
    (wanted) => findings.filter(({ severity }) => severity === wanted).length,
  );
  if (!linted) return frame ? "Checking…" : "Not checked while it is stopped";
  const counts = [counted(errors, "error"), counted(warnings, "warning"), counted(notes, "note")];
  const lead = findings.length >= MOST_FINDINGS ? "At least " : "";
  const summary =
    lead + counts.filter((count) => !count.startsWith("0 ")).join(", ") || "No problems";
  if (!frame) return summary;
  return `${summary} · ${errors ? "the world takes no edit while there is an error" : "edits apply as you type"}`;
}

function problems() {
  const { findings, linted } = session;
  const tone = linted && (toneOf(findings) ?? "good");
  const listed = findings
    .toSorted((a, b) => a.severity - b.severity)
    .slice(0, MOST_FINDINGS_LISTED);
  return h(
    "footer",
    { "aria-label": "Problems", role: "region" },
    h("ul", null, listed.map(findingRow)),
    h(
      "p.verdict",
      { role: "status", class: tone },
      icon(tone === "good" ? "passed" : tone === "bad" ? "error" : tone ? "warning" : "clock"),
      h("span.name", null, verdict()),
    ),
  );
}

function border() {
  /** @param {number} width */
  const resize = (width) => {
    textWidth = clamp(width, WIDTH.least, WIDTH.most);
    shelf.keepWidth(textWidth);
    changed();
  };
  return h("div.border", {
    role: "separator",
    tabindex: 0,
    "aria-label": "Width of the text",
    "aria-orientation": "vertical",
    "aria-valuenow": Math.round(textWidth),
    onpointerdown: (/** @type {PointerEvent} */ down) =>
      drag(down, { move: ({ clientX }) => resize((100 * clientX) / innerWidth) }),
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      resize(textWidth + (arrowOf(event)?.[0] ?? 0) * WIDTH.step),
  });
}

function stage() {
  const { frame, failure, isLoading } = session;
  const notice = frame
    ? isLoading && h("div.empty", null, icon("clock"), h("strong", null, "Loading deem…"))
    : h(
        "div.empty",
        null,
        icon(failure ? "error" : "stop"),
        h("strong", null, failure ? "The project could not go on" : "The project is stopped"),
        failure && h("p", null, failure),
        h("p", null, "Your text is kept. Edit it, and run it again when you are ready."),
        button("play", "Run it", () => session.run(), { class: "primary" }),
      );
  return h("section.stage", { "aria-label": "World" }, frame, notice);
}

export function page() {
  const text = h(
    "section.text",
    { "aria-label": "Text" },
    fileBar(),
    session.editor.view.dom,
    problems(),
  );
  const style = { "--text-width": `${textWidth}%` };
  return [bar(), banners(), h("main", { style }, text, border(), stage()), dialog];
}
