// Starts the page.
import { unsavedCount } from "./core/edits.js";
import { onChange, changed, state } from "./core/state.js";
import { startSync } from "./core/sync.js";
import { paintMap } from "./map/canvas.js";
import { revealCurrentStep } from "./mind/plan.js";
import { keepAnswerFresh } from "./questions/asked.js";
import { readAddress, writeAddress } from "./shell/address.js";
import { showDialog } from "./shell/dialogs.js";
import { page } from "./shell/layout.js";
import { onShortcut } from "./shell/shortcuts.js";
import { paintTimeline } from "./timeline/view.js";
import { render } from "./ui/dom.js";
import { applyTheme } from "./ui/theme.js";

let mapIsStale = true;

function draw() {
  applyTheme();
  keepAnswerFresh();
  render(document.body, page());
  showDialog();
  revealCurrentStep();
  paintTimeline();
  writeAddress();
  mapIsStale = true;
  const title = `${unsavedCount() > 0 ? "• " : ""}${state.project?.name ?? "deem"} · deem studio`;
  if (document.title !== title) document.title = title;
}

/** The map alone is drawn at the screen's own rate, and only while something on it moves. */
function animate() {
  paintMap(mapIsStale);
  mapIsStale = false;
  requestAnimationFrame(animate);
}

readAddress();
onChange(draw);
changed();
animate();
addEventListener("keydown", onShortcut);
startSync();
