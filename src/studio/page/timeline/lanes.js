// The timeline's picture: a ruler, and a lane for each thing that changes over time.
/** @import { Span, Track } from "./history.js" */
import { state } from "../core/state.js";
import { clamp, countWhile, fractionOf, mix, sum, ticks } from "../ui/numbers.js";
import { fitted } from "../ui/surface.js";
import { color, font, optionColor } from "../ui/theme.js";
import { clockText, numberText } from "../ui/words.js";
import { inOrder } from "./channels.js";
import { history } from "./history.js";
import { visibleTimes } from "./window.js";

export const GUTTER = 84;
const RULER = 22;
const BAR = 22;
const LEAST_BAR = 14;
const OTHER = 16;
const LEAST_CHART = 56;
/** The chart gives way this far to the rows of a nested agent. */
const SQUEEZED_CHART = 36;
const MOST_OTHERS = 12;
const MOST_LINES = 24;

/** @typedef {{label: string, track: Track, spans: Span[] | null, top: number, height: number, isOwn?: boolean, depth?: number}} Lane A lane without spans is the chart of scores. */

/** A row for each depth of each channel. If there are too many, the deepest go. @param {Track} track @param {number} most */
function channelRows({ channels }, most) {
  const names = [...channels.keys()];
  const isPlain = names.length <= 1 && (names[0] ?? "main") === "main";
  const ordered = names.length > 0 ? inOrder(channels) : [/** @type {const} */ (["main", [[]]])];
  const rows = ordered.flatMap(([name, own]) =>
    own.map((spans, depth) => ({
      label: depth > 0 ? "" : isPlain ? "action" : name,
      spans: /** @type {Span[]} */ (spans),
      depth,
    })),
  );
  const depths = rows.map(({ depth }) => depth).sort((a, b) => a - b);
  const tooDeep = Math.max(depths[Math.max(Math.floor(most), 0)] ?? Infinity, 1);
  return rows.filter(({ depth }) => depth < tooDeep);
}

/** @param {Track} track @param {number} room */
function ownLanes(track, room) {
  const goals = track.goals.length > 0 ? [{ label: "goal", spans: track.goals, depth: 0 }] : [];
  const rows = [
    ...goals,
    ...channelRows(track, (room - SQUEEZED_CHART) / LEAST_BAR - goals.length),
  ];
  const height = clamp(Math.floor((room - LEAST_CHART) / rows.length), LEAST_BAR, BAR);
  return rows.map((row) => ({ ...row, track, height, isOwn: true }));
}

/** The chosen agent's lanes, and then as many others as fit. @param {number} height @returns {Lane[]} */
export function lanesFor(height) {
  const chosen = history.tracks.get(state.chosen ?? 0);
  const own = chosen ? ownLanes(chosen, height - RULER - 4) : [];
  const room = height - RULER - sum(own.map((lane) => lane.height)) - 4;
  const fitting = chosen ? Math.min((room - LEAST_CHART) / OTHER, MOST_OTHERS) : room / OTHER;
  const others = [...history.tracks.values()]
    .filter((track) => track !== chosen && track.actions.length > 0)
    .slice(0, Math.max(fitting, 0))
    .map((track) => ({ label: track.label, track, spans: track.actions, height: OTHER }));
  const chart =
    chosen && room >= LEAST_BAR
      ? [
          {
            label: "scores",
            track: chosen,
            spans: null,
            height: room - others.length * OTHER,
            isOwn: true,
          },
        ]
      : [];

  let bottom = RULER + 2;
  return [...own, ...chart, ...others].map((lane) => ({
    ...lane,
    top: (bottom += lane.height) - lane.height,
  }));
}

/** @param {Span} span */
export function endOf({ end }) {
  return end?.time ?? history.to;
}

/** @typedef {{pen: CanvasRenderingContext2D, times: [number, number], left: (time: number) => number}} Brush */

/** @param {Brush} brush @param {number} width @param {number} height */
function paintRuler({ pen, times, left }, width, height) {
  const marks = ticks(...times, (width - GUTTER) / 80);
  const decimals = marks.every(Number.isInteger) ? 0 : 2;
  pen.font = font(10);
  for (const time of marks) {
    const x = Math.round(left(time));
    pen.fillStyle = color("line");
    pen.fillRect(x, 6, 1, height);
    pen.fillStyle = color("faint");
    pen.fillText(clockText(time, decimals), x + 4, 15);
  }
}

/** @param {Brush} brush @param {Lane} lane @param {Span[]} spans */
function paintSpans({ pen, times, left }, { top, height, isOwn }, spans) {
  const first = countWhile(spans, (span) => endOf(span) < times[0]);
  const last = countWhile(spans, ({ start }) => start.time <= times[1]);
  pen.font = font(height > OTHER ? 11 : 10, 500);
  let paintedTo = -Infinity;
  for (const span of spans.slice(first, last)) {
    const x = Math.max(left(span.start.time), GUTTER - 4);
    const width = Math.max(left(endOf(span)) - x - 1, 1);
    if (x + width < paintedTo + 1) continue;
    paintedTo = x + width;
    pen.fillStyle = color(optionColor(span.start.name));
    pen.globalAlpha = isOwn ? 0.3 : 0.2;
    pen.fillRect(x, top + 1, width, height - 3);
    pen.globalAlpha = isOwn ? 1 : 0.7;
    pen.fillRect(x, top + 1, Math.min(width, 2), height - 3);
    pen.globalAlpha = 1;
    if (span.end?.reason === "failed") {
      pen.fillStyle = color("bad");
      pen.fillRect(x, top + height - 4, width, 2);
    }
    const label = width > 40 && fitted(pen, span.start.text, width - 10);
    pen.fillStyle = color(isOwn ? "text" : "muted");
    if (label) pen.fillText(label, x + 7, top + height / 2 + (height < OTHER ? 3 : 3.5));
  }
}

/** The decisions in sight, but no more than one for each pixel. @param {Brush} brush @param {Track} track */
function decisionsInSight({ times, left }, { decisions }) {
  const first = Math.max(countWhile(decisions, ({ time }) => time < times[0]) - 1, 0);
  const last = countWhile(decisions, ({ time }) => time <= times[1]);
  const pixel = (times[1] - times[0]) / (left(times[1]) - left(times[0]));
  const slot = (/** @type {number} */ at) => Math.floor(decisions[at]?.time / pixel);
  return decisions.slice(first, last).filter((_, at) => slot(first + at) !== slot(first + at + 1));
}

/** A line for each option's score, and a tick for each decision. Gives the score at the top. @param {Brush} brush @param {Lane} lane */
function paintChart(brush, { track, top, height }) {
  const { pen, left } = brush;
  const decisions = decisionsInSight(brush, track);
  const columns = decisions.map(({ scores }) => new Map(Object.entries(scores ?? {})));
  const highest = Math.max(1, ...columns.map((scores) => Math.max(...scores.values())));
  const floor = top + height - 7;
  const texts = [...new Set(columns.toReversed().flatMap((scores) => [...scores.keys()]))];
  pen.lineWidth = 1.5;
  pen.lineJoin = "round";
  for (const text of texts.slice(0, MOST_LINES).reverse()) {
    pen.beginPath();
    columns.forEach((scores, at) => {
      const score = scores.get(text);
      // A dropped option has no line.
      if (!score) return;
      const y = mix(floor, top + 5, score / highest);
      pen[columns[at - 1]?.has(text) ? "lineTo" : "moveTo"](left(decisions[at].time), y);
      pen.lineTo(left(decisions[at + 1]?.time ?? history.to), y);
    });
    pen.strokeStyle = color(optionColor(text.split("(")[0]));
    pen.stroke();
  }
  for (const { time, turn } of decisions) {
    pen.fillStyle = color(turn ? "muted" : "line-strong");
    pen.fillRect(Math.round(left(time)), floor + 2, 1, turn ? 4 : 2);
  }
  return highest;
}

/** @param {Brush} brush @param {number} time @param {number} height @param {string} ink */
function paintPlayhead({ pen, left }, time, height, ink) {
  const x = Math.round(left(time));
  pen.fillStyle = color(ink);
  pen.fillRect(x - 1, 0, 2, height);
  pen.beginPath();
  pen.moveTo(x - 6, 0);
  pen.lineTo(x + 6, 0);
  pen.lineTo(x, 7);
  pen.fill();
}

/** Marks a row as lying inside the one above. @param {CanvasRenderingContext2D} pen @param {number} depth @param {number} top @param {number} height */
function paintElbow(pen, depth, top, height) {
  const [x, middle] = [8 + 7 * depth, Math.round(top + height / 2)];
  pen.fillRect(x, top + 1, 1, middle - top - 1);
  pen.fillRect(x, middle - 1, 8, 1);
}

/** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
export function paintLanes(pen, width, height) {
  const times = visibleTimes();
  /** @type {Brush} */
  const brush = { pen, times, left: (time) => mix(GUTTER, width, fractionOf(...times, time)) };
  const lanes = lanesFor(height);
  let highest = 1;
  pen.textAlign = "left";
  paintRuler(brush, width, height);
  for (const lane of lanes) {
    if (lane.spans) paintSpans(brush, lane, lane.spans);
    else highest = paintChart(brush, lane);
  }

  pen.fillStyle = color("panel");
  pen.fillRect(0, 0, GUTTER, height);
  pen.font = font(11);
  for (const { label, top, height: tall, spans, isOwn, depth } of lanes) {
    pen.fillStyle = color(isOwn ? "muted" : "faint");
    pen.fillText(fitted(pen, label, GUTTER - 18), 12, top + Math.min(tall, BAR) / 2 + 3.5);
    pen.fillStyle = color("faint");
    if (depth) paintElbow(pen, depth, top, tall);
    if (!spans && tall >= SQUEEZED_CHART) pen.fillText(`0 to ${numberText(highest)}`, 12, top + 29);
  }
  const shown = state.moment ?? history.to;
  if (shown >= times[0])
    paintPlayhead(brush, shown, height, state.moment === null ? "accent" : "input");
}
