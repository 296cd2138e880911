// Where everything goes, and the borders that can be dragged.
import { checksView } from "../checks/view.js";
import { prefer, preferences } from "../core/preferences.js";
import { state } from "../core/state.js";
import { costView } from "../cost/view.js";
import { curvesSide, curvesView } from "../curves/view.js";
import { graphSide, graphView } from "../graph/view.js";
import { isRosterOpen, rosterPane } from "../map/roster.js";
import { variablesPane } from "../map/variables.js";
import { mapView } from "../map/view.js";
import { mindPanel } from "../mind/panel.js";
import { tablesSide, tablesView } from "../tables/view.js";
import { isTimelineOpen, timelinePanel } from "../timeline/view.js";
import { emptyState } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { arrowOf, drag } from "../ui/drag.js";
import { clamp } from "../ui/numbers.js";
import { dialogElement } from "./dialogs.js";
import { header, VIEW_TITLES } from "./header.js";
import { banners, connectionBanner, toastStack } from "./notices.js";

const PARTS = {
  map: { main: mapView, side: () => [rosterPane(), variablesPane()] },
  curves: { main: curvesView, side: curvesSide },
  graph: { main: graphView, side: graphSide },
  checks: { main: checksView, side: null },
  tables: { main: tablesView, side: tablesSide },
  cost: { main: costView, side: null },
};

/** `grows` is the way that a border moves to make its panel larger, with y upward. */
const BORDERS = {
  sideWidth: { label: "Width of the side pane", least: 180, most: 480, grows: [1, 0] },
  mindWidth: { label: "Width of the mind", least: 280, most: 720, grows: [-1, 0] },
  timelineHeight: { label: "Height of the timeline", least: 130, most: 520, grows: [0, 1] },
};
const BORDER_STEP = 16;

/** @param {keyof BORDERS} name */
function border(name) {
  const { label, least, most, grows } = BORDERS[name];
  const size = preferences[name];
  /** @param {number} right @param {number} up */
  const move = (right, up) =>
    prefer({ [name]: clamp(size + right * grows[0] + up * grows[1], least, most) });
  return h("div.border", {
    key: name,
    class: name,
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": grows[0] ? "vertical" : "horizontal",
    "aria-valuenow": size,
    "aria-valuemin": least,
    "aria-valuemax": most,
    onpointerdown: (/** @type {PointerEvent} */ down) =>
      drag(down, {
        move: (event) => move(event.clientX - down.clientX, down.clientY - event.clientY),
      }),
    onkeydown(/** @type {KeyboardEvent} */ event) {
      const arrow = arrowOf(event);
      if (!arrow) return;
      event.preventDefault();
      move(arrow[0] * BORDER_STEP, arrow[1] * BORDER_STEP);
    },
  });
}

function workspace() {
  const { main } = PARTS[state.view];
  const side = state.view === "map" && !isRosterOpen() ? null : PARTS[state.view].side;
  const style = {
    "--side-width": side ? `${preferences.sideWidth}px` : "0px",
    "--mind-width": `${preferences.mindWidth}px`,
    "--timeline-height": `${preferences.timelineHeight}px`,
  };
  return h(
    "div.workspace",
    {
      style,
      class: classes({ stale: state.connection !== "open", folded: !isTimelineOpen() }),
    },
    side && [h("div.side", { key: state.view }, side()), border("sideWidth")],
    h("main", { "aria-label": VIEW_TITLES[state.view] }, main()),
    border("mindWidth"),
    mindPanel(),
    isTimelineOpen() && border("timelineHeight"),
    timelinePanel(),
  );
}

export function page() {
  const { project, status } = state;
  if (!project || !status)
    return [connectionBanner() ?? emptyState("plug", "Opening the project…"), toastStack()];
  return [header(project, status), banners(), workspace(), toastStack(), dialogElement];
}
