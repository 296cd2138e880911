// Starts the playground.
import { render } from "../studio/page/ui/dom.js";
import { openFiles, openLink } from "./commands.js";
import { dialog } from "./dialogs.js";
import { droppedFiles } from "./disk.js";
import * as shelf from "./shelf.js";
import { changed, onChange, session } from "./state.js";
import { page } from "./view.js";

/** The studio has the switch, and keeps the choice. */
function followTheme() {
  try {
    const { theme } = JSON.parse(localStorage.getItem("deem-studio") ?? "{}");
    document.documentElement.dataset.theme = theme;
  } catch {
    // The system's theme does.
  }
}

/** @param {DragEvent} event */
function takeDrop(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") openFiles(droppedFiles(event.dataTransfer));
}

/** @param {Window | null | undefined} target */
function acceptDrops(target) {
  target?.addEventListener("dragover", takeDrop, true);
  target?.addEventListener("drop", takeDrop, true);
}

followTheme();
addEventListener("storage", followTheme);
acceptDrops(window);
document.addEventListener(
  "load",
  ({ target }) => target === session.frame && acceptDrops(session.frame?.contentWindow),
  true,
);
addEventListener("hashchange", openLink);
addEventListener("beforeunload", (event) => shelf.isAtRisk() && event.preventDefault());
shelf.onChangeElsewhere((name) => {
  if (name === session.name) session.catchUpWithShelf();
  changed();
});

document.body.replaceChildren(dialog);
onChange(() => {
  render(document.body, page());
  document.title = `${session.name} · deem playground`;
});
if (!(await openLink())) session.open(shelf.lastPlace());
