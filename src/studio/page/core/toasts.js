// Short messages that go away by themselves.
import { changed } from "./state.js";

/** @typedef {{text: string, tone: "good" | "bad"}} Toast */

const LIFETIMES = { good: 3000, bad: 8000 };
const MOST = 3;

/** @type {Toast[]} */
export let toasts = [];

/** @param {Toast} gone */
export function dismiss(gone) {
  toasts = toasts.filter((other) => other !== gone);
  changed();
}

/** @param {string} text @param {Toast["tone"]} [tone] */
export function toast(text, tone = "good") {
  const added = { text, tone };
  toasts = [...toasts.filter((other) => other.text !== text), added].slice(-MOST);
  setTimeout(() => dismiss(added), LIFETIMES[tone]);
  changed();
}
