// What the linter found and how the project's tests did, after the last save from any editor.
/** @import * as P from "../protocol.js" */
import { state } from "../core/state.js";
import { emptyState, message, placeLink } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";

const SEVERITIES = /** @type {const} */ (["error", "warning", "note"]);

/** @param {P.Project} project */
export function tally({ findings, tests }) {
  /** @param {P.Finding["severity"]} wanted */
  const found = (wanted) => findings.filter(({ severity }) => severity === wanted).length;
  return {
    errors: found("error"),
    warnings: found("warning"),
    notes: found("note"),
    failed: tests.filter(({ ok }) => ok === false).length,
    passed: tests.filter(({ ok }) => ok).length,
  };
}

/** The line, with the word that starts at the finding's column marked. @param {P.Finding} finding */
function excerptOf({ excerpt, line, column }) {
  const characters = [...excerpt];
  const before = characters.slice(0, Math.max(column - 1, 0)).join("");
  const rest = excerpt.slice(before.length);
  const word = column > 0 ? (/^([\p{L}\p{N}_.]+|.)/u.exec(rest)?.[0] ?? "") : "";
  return h(
    "pre.excerpt",
    null,
    h("span.figure", null, line),
    before.trimStart(),
    h("mark", null, word),
    rest.slice(word.length),
  );
}

/** @param {P.Finding} finding */
function findingCard(finding) {
  const { severity, rule, help, excerpt } = finding;
  return h(
    "li.result",
    { class: severity },
    h("span.sign", { role: "img", "aria-label": severity }, icon(severity)),
    h("p", null, message(finding.message)),
    excerpt && excerptOf(finding),
    help && h("p.doc", null, message(help)),
    h("p.row", null, placeLink(finding), h("span.chip", null, rule)),
  );
}

/** @param {P.TestResult} test */
function testCard(test) {
  /** @type {["clock" | "passed" | "error", string]} */
  const [sign, verdict] =
    test.ok === null ? ["clock", "not run"] : test.ok ? ["passed", "passed"] : ["error", "failed"];
  return h(
    "li.result",
    { key: test.name, class: test.ok === null ? "waiting" : verdict },
    h("span.sign", { role: "img", "aria-label": verdict }, icon(sign)),
    h("p.title", null, h("span", null, test.name), placeLink(test)),
    test.ok === false && h("pre.excerpt", null, test.message),
  );
}

/** @param {string} title @param {string[]} summary @param {import("../ui/dom.js").Shape} body */
function resultsPane(title, summary, body) {
  const text = state.project?.checking
    ? "checking…"
    : summary.filter((part) => !part.startsWith("0 ")).join(", ");
  return h(
    "section.pane",
    { "aria-label": title },
    h("header", null, h("h2", null, title), h("span.aside", { role: "status" }, text)),
    body,
  );
}

export function checksView() {
  const { project } = state;
  if (!project?.editable) {
    const why =
      project?.mode === "trace"
        ? "A trace comes without its project's files."
        : "The game has not said where its definitions are.";
    return emptyState("checks", "No files to check", why);
  }
  const { errors, warnings, notes, failed, passed } = tally(project);
  const findings = SEVERITIES.flatMap((wanted) =>
    project.findings.filter(({ severity }) => severity === wanted),
  );
  const hindered = project.tests.filter((test) => test.ok === null && test.message);
  const which = hindered.length === project.tests.length ? "No test can" : "Some tests cannot";
  const caveat =
    hindered.length > 0
      ? `${which} run: ${hindered[0].message}.`
      : Boolean(state.status?.unsaved.length) &&
        "These ran on the saved files, without your unsaved changes.";
  const tests = project.tests.toSorted((a, b) => Number(b.ok === false) - Number(a.ok === false));
  return h(
    "div.checks",
    null,
    resultsPane(
      "Findings",
      [counted(errors, "error"), counted(warnings, "warning"), counted(notes, "note")],
      findings.length > 0 || project.checking
        ? h("ul.scrolls", null, findings.map(findingCard))
        : emptyState(
            "passed",
            "Nothing found",
            "The linter looks again at each save, from any editor.",
          ),
    ),
    resultsPane(
      "Tests",
      [`${failed} failed`, `${passed} passed`, `${tests.length - failed - passed} not run`],
      tests.length > 0
        ? h("ul.scrolls", null, caveat && h("li.hint", null, caveat), tests.map(testCard))
        : emptyState(
            "flask",
            "No tests yet",
            "When an agent does the right thing, press “Make a test” to keep it so.",
          ),
    ),
  );
}
