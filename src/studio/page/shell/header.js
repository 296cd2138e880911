// The bar at the top: views, the world's controls, and saving.
/** @import * as P from "../protocol.js" */
import { tally } from "../checks/view.js";
import {
  awaitsSave,
  discard,
  redo,
  redoable,
  save,
  undo,
  undoable,
  unsavedCount,
} from "../core/edits.js";
import { preferences } from "../core/preferences.js";
import { changed, hasWorld, state, VIEWS } from "../core/state.js";
import { host } from "../core/transport.js";
import { command, runToNextAction, showView, SPEEDS, step, togglePlay } from "../core/world.js";
import { button, iconButton, numberField, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nextTheme } from "../ui/theme.js";
import { clockText, counted } from "../ui/words.js";

export const VIEW_TITLES = {
  map: "Map",
  curves: "Curves",
  graph: "Graph",
  checks: "Checks",
  tables: "Tables",
  cost: "Cost",
};
const LOGO = document.querySelector("link[rel=icon]")?.getAttribute("href");
const MODE_TITLES = { sandbox: null, game: "attached to a game", trace: "trace" };

/** @param {P.Project} project */
function checksBadge(project) {
  const { errors, failed, warnings } = tally(project);
  const count = errors + failed + warnings;
  const title = `${counted(errors, "error")}, ${counted(warnings, "warning")}, ${counted(failed, "failed test")}`;
  return (
    count > 0 && h("span.badge", { class: errors + failed > 0 ? "bad" : "warn", title }, count)
  );
}

/** @param {P.Project} project */
function views(project) {
  const shown = VIEWS.filter((view) => view !== "tables" || project.tables.length > 0);
  const tabs = shown.map((view) =>
    h(
      "button",
      {
        "aria-current": view === state.view ? "page" : null,
        "aria-label": VIEW_TITLES[view],
        title: `${VIEW_TITLES[view]} (${VIEWS.indexOf(view) + 1})`,
        onclick: () => showView(view),
      },
      icon(view === "curves" ? "curve" : view === "tables" ? "table" : view),
      h("span.words", null, VIEW_TITLES[view]),
      view === "checks" && checksBadge(project),
    ),
  );
  return h("nav.views", { "aria-label": "Views" }, tabs);
}

/** @param {number} speed */
function speedText(speed) {
  return speed < 1 ? `1/${Number((1 / speed).toFixed(1))}×` : `${speed}×`;
}

/** @param {P.Project} project @param {P.Status} status */
function transport(
  { mode, scenarios, profiles },
  { playing, speed, time, scenario, profile, seed },
) {
  /** @type {[string, string][]} */
  const speeds = [...new Set([...SPEEDS, speed])]
    .sort((a, b) => a - b)
    .map((s) => [String(s), speedText(s)]);
  /** @type {[string, string][]} */
  const noScenario = scenario === null ? [["", "No scenario"]] : [];
  return h(
    "fieldset.transport",
    { "aria-label": "World", disabled: state.connection !== "open" },
    mode === "sandbox" && [
      scenarios.length > 0 &&
        select("Scenario", [...noScenario, ...scenarios], scenario ?? "", (name) =>
          command({ command: "restart", scenario: name }),
        ),
      h(
        "label.seed",
        { title: "Another seed restarts the scenario" },
        "seed",
        numberField("Seed", Number(seed), (next) => command({ command: "restart", seed: next }), {
          step: 1,
          min: 0,
        }),
      ),
    ],
    profiles.length > 0 &&
      select("Profile", [["", "No profile"], ...profiles], profile ?? "", (name) =>
        command({ command: "profile", profile: name || null }),
      ),
    mode === "sandbox" &&
      iconButton("restart", "Restart", () => command({ command: "restart" }), { keys: "R" }),
    iconButton(playing ? "pause" : "play", playing ? "Pause" : "Play", togglePlay, {
      keys: "Space",
      class: "primary",
    }),
    iconButton("step", "Step one tick", step, { keys: "." }),
    iconButton("skip", "Run to the agent's next action", runToNextAction, {
      keys: "N",
      disabled: !state.mind,
    }),
    select("Speed", speeds, String(speed), (value) =>
      command({ command: "speed", speed: Number(value) }),
    ),
    h("span.clock", { role: "timer", "aria-label": "Clock" }, clockText(time)),
  );
}

function saving() {
  const count = unsavedCount();
  /** @param {string} verb @param {string | null} what @param {string} keys */
  const about = (verb, what, keys) => ({
    disabled: !what,
    title: `${verb} ${what ?? ""} (${keys})`,
  });
  return h(
    "fieldset.saving",
    { "aria-label": "Changes", disabled: state.connection !== "open" },
    iconButton("undo", "Undo", undo, about("Undo", undoable(), "Ctrl+Z")),
    iconButton("redo", "Redo", redo, about("Redo", redoable(), "Ctrl+Shift+Z")),
    awaitsSave() && iconButton("trash", "Discard the unsaved changes", discard),
    (awaitsSave() || !host.hasEditor) &&
      button(count > 0 ? ["Save", h("span.badge", null, count)] : "Saved", save, {
        key: "save",
        class: count > 0 ? "primary" : "quiet",
        disabled: count === 0,
        title:
          count > 0
            ? `Write ${counted(count, "change")} to the files (Ctrl+S)`
            : "The files hold every change",
      }),
  );
}

export function showHelp() {
  changed({ dialog: { kind: "help" } });
}

/** @param {P.Project} project @param {P.Status} status */
export function header(project, status) {
  const mode = MODE_TITLES[project.mode];
  return h(
    "header.top",
    { class: host.hasEditor ? "beside-editor" : null },
    !host.hasEditor &&
      h(
        "div.brand",
        { title: `deem ${project.version}` },
        h("img", { src: LOGO, alt: "deem", width: 22, height: 22 }),
        h("h1", null, project.name),
        mode && h("span.chip.accent", null, mode),
      ),
    views(project),
    h("span.spacer"),
    hasWorld() && transport(project, status),
    h("span.spacer"),
    project.editable && saving(),
    iconButton(preferences.theme, `Theme: ${preferences.theme}`, nextTheme, { keys: "D" }),
    iconButton("help", "Keyboard shortcuts", showHelp, { keys: "?" }),
  );
}
