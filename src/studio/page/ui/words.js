// Values as people read them.
/** @import * as P from "../protocol.js" */

/** @param {P.Phrase} phrase */
export function phraseText({ name, args }) {
  return args.length > 0 ? `${name}(${args.join(", ")})` : name;
}

/** @param {number} score */
export function scoreText(score) {
  return score.toFixed(score < 100 ? 3 : 0);
}

/** @param {number | null} value Null if it is not finite. */
export function numberText(value) {
  if (value === null) return "∞";
  return String(Number(Math.abs(value) >= 1000 ? value.toFixed(0) : value.toPrecision(3)));
}

/** Such as "1:05.20". @param {number} seconds @param {number} [decimals] */
export function clockText(seconds, decimals = 2) {
  const rounded = Number(seconds.toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  return `${Math.floor(rounded / 60)}:${rest}`;
}

/** @param {P.Place} place */
export function placeText({ file, line }) {
  return line > 0 ? `${file}:${line}` : file;
}

/** Such as "1,000 agents". @param {number} count @param {string} one @param {string} [many] */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** A word of the protocol, such as "target_lost". @param {string} word */
export function spaced(word) {
  return word.replaceAll("_", " ");
}

/** Rounds the numbers in a text, so that a moving value can be read. @param {string} text */
export function briefly(text) {
  return text.replace(/-?\d+\.\d+(e[-+]?\d+)?/g, (digits) => {
    const value = Number(digits);
    return String(Number(Math.abs(value) < 1 ? value.toPrecision(2) : value.toFixed(2)));
  });
}
