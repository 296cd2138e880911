// The library speaks to programmers in C. This says the same to those in JavaScript.

const USE_FULL = 'import `load` from "deem"';

/** @type {[string | RegExp, string][]} */
const PHRASES = [
  [/register it with deem_registry_add_(\w+) before loading/g, "give it to `load` among the `$1s`"],
  [/compile deem with DEEM_WITH_\w+/g, USE_FULL],
  [
    "needs the library deem-navigation: give the registry deem_navigation_levels(), or",
    `needs more than the runtime: ${USE_FULL}, or give`,
  ],
  ["an argument is null, out of range or lacks its size", "an argument is out of range"],
  ["the entity or ticket no longer exists", "the entity no longer exists"],
];

/** @param {string} text */
export function reworded(text) {
  return PHRASES.reduce((result, [theirs, ours]) => result.replaceAll(theirs, ours), text);
}
