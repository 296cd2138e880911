// Text with code in it.
import { h } from "./dom.js";

/** A message or a `doc:`, with what it puts in backticks set as code. @param {string} text */
export function message(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? h("code", null, part) : part));
}
