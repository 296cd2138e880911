// Where a tick's time and the world's memory go: by phase, agent type and definition.
/** @import * as P from "../protocol.js" */
import { hasWorld, state } from "../core/state.js";
import { command } from "../core/world.js";
import { button, emptyState } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { sum } from "../ui/numbers.js";
import { counted } from "../ui/words.js";

const PHASES = ["sense", "decide", "plan", "act", "upkeep"];
const MOST_ROWS = 40;

/** @type {Record<string, string | undefined>} */
const DEFINITION_WORK = {
  score: "scoring",
  run: "running",
  search: "searches",
  sensor: "sensor",
  rate: "rate",
  map: "map",
  method: "method",
  handler: "handler",
};

/** @param {number} amount @param {string[]} units Each is a thousand of the one before. */
function amountText(amount, units) {
  if (!amount) return "–";
  const unit = Math.min(Math.max(Math.floor(Math.log10(amount / 0.9995) / 3), 0), units.length - 1);
  return `${Number((amount / 1000 ** unit).toPrecision(3))} ${units[unit]}`;
}

const timeText = (/** @type {number} */ seconds) =>
  amountText(seconds * 1e9, ["ns", "µs", "ms", "s"]);
const bytesText = (/** @type {number} */ bytes) => amountText(bytes, ["B", "kB", "MB", "GB"]);

/** @typedef {{name: string, kind?: string, share: number, cells: string[]}} Line */

/** @param {string} title @param {string[]} columns @param {Line[]} lines */
function sheet(title, columns, lines) {
  if (lines.length === 0) return null;
  const rows = lines.slice(0, MOST_ROWS).map(({ name, kind, share, cells }) =>
    h(
      "tr",
      { key: `${kind} ${name}` },
      h("th", { scope: "row" }, name, kind && h("span.aside", null, ` ${kind}`)),
      cells.map((text) => h("td", null, text)),
      h("td.portion", null, h("div", { style: { width: `${Math.min(share || 0, 1) * 100}%` } })),
    ),
  );
  const headings = [title, ...columns, "share"].map((text) => h("th", { scope: "col" }, text));
  return h(
    "div",
    { key: title },
    h(
      "table",
      { "aria-label": title },
      h("thead", null, h("tr", null, headings)),
      h("tbody", null, rows),
    ),
    lines.length > MOST_ROWS && h("p.aside", null, `and ${lines.length - MOST_ROWS} more`),
  );
}

/** @param {Line[]} lines */
function dearestFirst(lines) {
  return lines.sort((a, b) => b.share - a.share);
}

/** @param {P.Cost} cost */
function totals({ timings, memory }) {
  const phases = timings.filter(({ kind }) => kind === "phase");
  return {
    phases: phases.sort((a, b) => PHASES.indexOf(a.name) - PHASES.indexOf(b.name)),
    ticks: phases.at(0)?.count ?? 0,
    seconds: sum(phases.map(({ seconds }) => seconds)),
    bytes: sum(memory.filter(({ kind }) => kind === "part").map(({ bytes }) => bytes)),
  };
}

/** @param {P.Cost} cost */
function timeSheets(cost) {
  const { phases, ticks, seconds: whole } = totals(cost);
  const ofPhases = phases.map(({ name, seconds, worst }) => ({
    name,
    share: seconds / whole,
    cells: [timeText(seconds / ticks), timeText(worst ?? 0)],
  }));
  const kinds = ["decide", "plan", "act"];
  /** @type {Map<string, number[]>} */
  const types = new Map();
  for (const { kind, name, seconds } of cost.timings) {
    if (!kinds.includes(kind)) continue;
    const parts = types.get(name) ?? [0, 0, 0];
    parts[kinds.indexOf(kind)] = seconds;
    types.set(name, parts);
  }
  const ofTypes = [...types].map(([name, parts]) => ({
    name,
    share: sum(parts) / whole,
    cells: parts.map((seconds) => timeText(seconds / ticks)),
  }));
  const ofDefinitions = cost.timings
    .filter(({ kind }) => DEFINITION_WORK[kind])
    .map(({ kind, name, count, seconds }) => ({
      name,
      kind: DEFINITION_WORK[kind],
      share: seconds / whole,
      cells: [timeText(seconds / count), timeText(seconds / ticks)],
    }));
  return [
    sheet("Time by phase", ["a tick", "worst"], ofPhases),
    sheet("Time by agent type", kinds, dearestFirst(ofTypes)),
    sheet("Time by definition", ["each", "a tick"], dearestFirst(ofDefinitions)),
  ];
}

/** @param {P.Cost} cost */
function memorySheets(cost) {
  const whole = totals(cost).bytes;
  /** @param {string} title @param {string[]} kinds */
  const sheetOf = (title, kinds) => {
    const lines = cost.memory
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ kind, name, bytes }) => ({
        name,
        kind: kinds.length > 1 ? kind : undefined,
        share: bytes / whole,
        cells: [bytesText(bytes)],
      }));
    return sheet(title, ["now"], dearestFirst(lines));
  };
  return [
    sheetOf("Memory by part", ["part"]),
    sheetOf("Memory by agent type", ["agent"]),
    sheetOf("Memory by definition", ["variable", "sensor", "map"]),
  ];
}

/** @param {P.Cost} cost */
function headlines(cost) {
  const { ticks, seconds, bytes } = totals(cost);
  const figures = [
    ["Mean tick", timeText(seconds / ticks)],
    ["Memory", bytesText(bytes)],
    ["Waiting for a plan", cost.counters.planning.toLocaleString("en")],
    ["Deferred decisions", cost.counters.deferred.toLocaleString("en")],
  ];
  return h(
    "dl",
    null,
    figures.map(([name, text]) => h("div", null, h("dt", null, name), h("dd", null, text))),
  );
}

export function costView() {
  const { cost } = state;
  if (!hasWorld() || cost === null)
    return emptyState("clock", "No world to measure", "Costs are those of a running world.");
  if (!cost) return h("div");
  const { ticks } = totals(cost);
  const span = ticks > 0 ? `Over ${counted(ticks, "tick")}` : "Play or step to time some ticks";
  return h(
    "section.pane.costs",
    null,
    h(
      "header",
      null,
      h("span.aside", { role: "status" }, span, cost.timedByGame && ", timed by the game"),
      !cost.timedByGame && button("Measure afresh", () => command({ command: "measure" })),
    ),
    h(
      "div.scrolls",
      { tabindex: 0 },
      headlines(cost),
      h(
        "div.sheets",
        null,
        h("div", null, ticks > 0 && timeSheets(cost)),
        h("div", null, memorySheets(cost)),
      ),
    ),
  );
}
