// The map of who wins where, with the agent's place on it.
/** @import * as P from "../protocol.js" */
/** @import * as Q from "../questions.js" */
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clamp } from "../ui/numbers.js";
import { optionColor } from "../ui/theme.js";
import { phraseText } from "../ui/words.js";
import { ask, asked } from "./asked.js";

/** @param {P.Phrase[]} picks */
function picksText(picks) {
  return picks.map(phraseText).join(" and ") || "nothing";
}

/** An option keeps its colour, in a paler shade for each further choice of arguments. @param {Q.Sweep} sweep */
function fills({ outcomes }) {
  const texts = outcomes.map(picksText);
  return outcomes.map(([pick], index) => {
    if (!pick) return "var(--line)";
    const rank = outcomes.filter(
      ([other], at) => other?.name === pick.name && texts[at] < texts[index],
    ).length;
    return `color-mix(in srgb, var(--${optionColor(pick.name)}) ${Math.round(100 * 0.6 ** (rank % 4))}%, var(--panel))`;
  });
}

/** @param {Q.Sweep} sweep @param {string[]} colors */
function areas({ outcomes, rows }, colors) {
  const paths = outcomes.map(() => "");
  for (const [y, row] of rows.entries()) {
    let x = 0;
    for (const [outcome, cells] of row) {
      paths[outcome] += `M${x} ${rows.length - 1 - y}h${cells}v1h-${cells}z`;
      x += cells;
    }
  }
  return paths.map((d, at) =>
    h("path", { d, style: { fill: colors[at] } }, h("title", null, picksText(outcomes[at]))),
  );
}

/** Two options may have much the same colour, so a line parts them. @param {Q.Sweep} sweep */
function borders({ rows }) {
  const cells = rows.map((row) => row.flatMap(([outcome, count]) => Array(count).fill(outcome)));
  let d = "";
  for (const [y, row] of cells.entries()) {
    for (const [x, outcome] of row.entries()) {
      if (x > 0 && row[x - 1] !== outcome) d += `M${x} ${rows.length - y}v-1`;
      if (y > 0 && cells[y - 1][x] !== outcome) d += `M${x} ${rows.length - y}h1`;
    }
  }
  const style = { stroke: "var(--panel)", fill: "none" };
  return h("path", { d, style, "vector-effect": "non-scaling-stroke" });
}

/** @param {Q.Axis | null} axis */
function along(axis) {
  return `${axis ? 100 * clamp((axis.here + 0.5) / axis.cells, 0, 1) : 50}%`;
}

/** @param {Q.Sweep} sweep @param {"x" | "y"} which */
function axisRow(sweep, which) {
  const axis = sweep[which];
  if (!axis) return null;
  const other = sweep[which === "x" ? "y" : "x"]?.name;
  const choose = (/** @type {string} */ name) => {
    const rest = name === other ? axis.name : other;
    ask({ axes: which === "x" ? { x: name, y: rest } : { x: rest, y: name } });
  };
  const names = [...new Set([...sweep.inputs, axis.name])];
  return h(
    "div.axis",
    null,
    h("span.aside", null, which === "x" ? "→" : "↑"),
    select(which === "x" ? "Across" : "Up", names, axis.name, choose),
    h("span.aside", null, `${axis.low} to ${axis.high}`),
  );
}

export function sweepAnswer() {
  const { sweep } = asked;
  if (!sweep) return null;
  const { x, y, outcomes, rows } = sweep;
  if (!x) return h("p.hint", null, "Its options read no variable that has a range.");
  const colors = fills(sweep);
  const legend = outcomes
    .map((picks, at) => ({ text: picksText(picks), color: colors[at] }))
    .sort((a, b) => a.text.localeCompare(b.text))
    .map(({ text, color }) =>
      h("li", { key: text }, h("span", { style: { background: color } }), text),
    );
  const frame = { viewBox: `0 0 ${x.cells} ${rows.length}`, preserveAspectRatio: "none" };
  return [
    axisRow(sweep, "y"),
    h(
      "div.territory",
      { role: "img", "aria-label": "Who wins where" },
      h("svg", frame, areas(sweep, colors), borders(sweep)),
      h("span.here", { title: "The agent is here", style: { left: along(x), bottom: along(y) } }),
    ),
    axisRow(sweep, "x"),
    h("ul.winners", { "aria-label": "Winners" }, legend),
  ];
}
