// The one session, and when the page is drawn from it.
import { Session } from "./session.js";

let draw = () => {};
let isDue = false;

/** Has the page drawn again before anything else happens. */
export function changed() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

export const session = new Session(changed);
