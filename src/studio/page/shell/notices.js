// Banners for what is wrong, and passing messages.
/** @import { Child } from "../ui/dom.js" */
import { tally } from "../checks/view.js";
import { decide, showConflicts } from "../core/edits.js";
import { state } from "../core/state.js";
import { dismiss, toasts } from "../core/toasts.js";
import { host, usesPort } from "../core/transport.js";
import { showView } from "../core/world.js";
import { button, iconButton, message } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, placeText } from "../ui/words.js";

/** @param {"bad" | "warn"} tone @param {string} title @param {string} text @param {Child} [remedy] */
function banner(tone, title, text, remedy) {
  return h(
    "div.banner",
    { key: title, class: tone, role: "alert" },
    icon(tone === "bad" ? "error" : "warning"),
    h("strong", null, title),
    h("span.name", { title: text }, message(text)),
    remedy,
  );
}

export function connectionBanner() {
  if (state.connection === "lost" && usesPort) {
    return banner("bad", "The world is gone.", "This is the last that it sent.");
  }
  if (state.connection === "lost") {
    return banner(
      "bad",
      "The server does not answer.",
      "This is the last that it sent. If it was restarted, open its new address.",
    );
  }
  if (state.connection === "refused") {
    return banner(
      "bad",
      "This page is not admitted.",
      "Open the address that the studio printed when it last started.",
    );
  }
  return null;
}

function brokenBanner() {
  const { project } = state;
  const first = project?.findings.find(({ severity }) => severity === "error");
  // An editor shows them itself, and the banner would come and go as one types.
  if (!project || !first || host.hasEditor) return null;
  return banner(
    "bad",
    `The project has ${counted(tally(project).errors, "error")}.`,
    `${placeText(first)}: ${first.message}`,
    state.view !== "checks" && button("Show", () => showView("checks")),
  );
}

function conflictBanner() {
  const conflicts = state.status?.conflicts ?? [];
  if (conflicts.length === 0) return null;
  const files = [...new Set(conflicts.map(({ file }) => `\`${file}\``))].join(", ");
  const text = `${files}: ${counted(conflicts.length, "value")} that you changed too.`;
  return banner("warn", "A file changed on disk.", text, [
    button("Compare", showConflicts, { class: "primary" }),
    button("Keep mine on top", () => decide("keep")),
    button("Discard mine", () => decide("yield"), { title: "Only where they conflict" }),
  ]);
}

function worldBanner() {
  const error = state.status?.error;
  return error ? banner("warn", "The world has stopped.", error) : null;
}

function traceBanner() {
  const warnings = state.project?.trace?.warnings ?? [];
  return warnings.length > 0 && banner("warn", "About this trace:", warnings.join(" "));
}

export function banners() {
  return h(
    "div.banners",
    null,
    connectionBanner() ?? brokenBanner() ?? conflictBanner() ?? worldBanner(),
    traceBanner(),
  );
}

export function toastStack() {
  const items = toasts.map((item) =>
    h(
      "div.toast.floating",
      { key: item.text, class: item.tone },
      icon(item.tone === "good" ? "passed" : "error"),
      h("span", null, message(item.text)),
      iconButton("close", "Dismiss", () => dismiss(item)),
    ),
  );
  return h("div.toasts", { role: "status" }, items);
}
