// The timeline, and scrubbing it.
import { api } from "../core/api.js";
import { prefer, preferences } from "../core/preferences.js";
import { changed, hasWorld, state } from "../core/state.js";
import { refresh, report } from "../core/sync.js";
import { choose, showMoment, showNeighbor, showPresent } from "../core/world.js";
import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { drag, wheelZoom } from "../ui/drag.js";
import { icon } from "../ui/icons.js";
import { fractionOf, mix } from "../ui/numbers.js";
import { beginPainting, Surface } from "../ui/surface.js";
import { color } from "../ui/theme.js";
import { clockText, scoreText } from "../ui/words.js";
import { history } from "./history.js";
import { endOf, GUTTER, lanesFor, paintLanes } from "./lanes.js";
import { entryText, eventLog } from "./log.js";
import { scrollTimes, visibleTimes, zoomTimes } from "./window.js";

const ZOOM_STEP = 2;

const surface = new Surface("canvas", {
  class: "lanes",
  tabindex: "0",
  role: "slider",
  "aria-label": "Time",
});

/** @param {MouseEvent} event */
function under(event) {
  const [left, top] = surface.locate(event);
  const fraction = fractionOf(GUTTER, surface.width, left);
  const lane = lanesFor(surface.height).find(
    (other) => top >= other.top && top < other.top + other.height,
  );
  return { fraction, time: mix(...visibleTimes(), fraction), lane };
}

/** @param {MouseEvent} event */
function scrub(event) {
  const { time } = under(event);
  if (time < history.to) showMoment(time);
  else showPresent();
}

/** @param {import("./lanes.js").Lane} lane @param {number} time */
function linesAbout({ spans, track }, time) {
  if (!spans) {
    const scores = Object.entries(history.decisionAt(track.id, time)?.scores ?? {});
    return scores.map(([text, score]) => `${scoreText(score)} ${text}`);
  }
  const span = spans.find((other) => other.start.time <= time && time <= endOf(other));
  const entries = span ? [span.start, span.end ?? []].flat() : [];
  return entries.map((entry) => `${clockText(entry.time)} ${entryText(entry)}`);
}

const { element } = surface;
element.addEventListener("pointerdown", (event) => {
  const { lane, fraction } = under(event);
  if (lane) choose(lane.track.id, lane.track.label);
  if (fraction < 0) return;
  scrub(event);
  drag(event, { move: scrub });
});
element.addEventListener("pointermove", (event) => {
  const { lane, time } = under(event);
  element.title = lane && time <= history.to ? linesAbout(lane, time).join("\n") : "";
});
element.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY))
      scrollTimes(sideways / surface.width);
    else zoomTimes(wheelZoom(event), Math.max(under(event).fraction, 0));
    changed();
    refresh();
  },
  { passive: false },
);

function preferenceOfView() {
  return state.view === "curves" ? "timelineUnderCurves" : "timeline";
}

export function isTimelineOpen() {
  return preferences[preferenceOfView()];
}

export function toggleTimeline() {
  prefer({ [preferenceOfView()]: !isTimelineOpen() });
}

/** @param {number} factor */
function zoom(factor) {
  zoomTimes(factor, state.moment === null ? 1 : fractionOf(...visibleTimes(), state.moment));
  changed();
  refresh();
}

export function paintTimeline() {
  if (!surface.isShown) return;
  paintLanes(beginPainting(surface, color("panel")), surface.width, surface.height);
  const shown = state.moment ?? history.to;
  element.ariaValueMin = String(history.from);
  element.ariaValueMax = String(history.to);
  element.ariaValueNow = String(shown);
  element.ariaValueText = clockText(shown);
}

function saveTrace() {
  api.trace().then((trace) => download(`${state.project?.name}.trace`, trace), report);
}

export function timelinePanel() {
  const open = isTimelineOpen();
  const disabled = !history.tracks.has(state.chosen ?? 0);
  return h(
    "section.timeline",
    { "aria-label": "Timeline" },
    h(
      "header",
      null,
      h(
        "button.disclosure",
        { "aria-expanded": open, onclick: toggleTimeline },
        icon("down"),
        h("h2", null, "Timeline"),
      ),
      iconButton("left", "Earlier event", () => showNeighbor(-1, "events"), {
        keys: "[",
        disabled,
      }),
      iconButton("right", "Later event", () => showNeighbor(1, "events"), { keys: "]", disabled }),
      state.moment !== null && h("span.chip.past", null, clockText(state.moment)),
      state.moment !== null &&
        hasWorld() &&
        button("Back to now", showPresent, { title: "Back to now (End)" }),
      h("span.spacer"),
      open && iconButton("minus", "Show more time", () => zoom(1 / ZOOM_STEP)),
      open && iconButton("plus", "Show less time", () => zoom(ZOOM_STEP)),
      hasWorld() && iconButton("download", "Save as a trace", saveTrace),
    ),
    open && h("div.body", null, element, eventLog()),
  );
}
