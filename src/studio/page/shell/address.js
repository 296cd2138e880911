// Keeps the view and the chosen entity in the address, so that reloading the page keeps them.
import { state, VIEWS } from "../core/state.js";

export function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  state.view = VIEWS.find((view) => view === parts.get("view")) ?? state.view;
  state.chosenLabel = parts.get("entity");
}

/** It also takes the token out of sight: the cookie has replaced it. */
export function writeAddress() {
  const parts = new URLSearchParams({ view: state.view });
  if (state.chosenLabel) parts.set("entity", state.chosenLabel);
  if (location.search || location.hash !== `#${parts}`)
    history.replaceState(null, "", `${location.pathname}#${parts}`);
}
