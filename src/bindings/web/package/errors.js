// What the package throws, and the checks that keep JavaScript's loose values out of C.
/** @import * as Public from "./types.js" */

export class DeemError extends Error {
  name = "DeemError";

  /** @param {Public.ErrorCode} code @param {string} message @param {Public.Diagnostic[]} diagnostics */
  constructor(code, message, diagnostics = []) {
    super(message);
    this.code = code;
    this.diagnostics = diagnostics;
    // The message shows them already, so a console need not.
    Object.defineProperty(this, "diagnostics", { enumerable: false });
  }
}

/** @param {unknown} value */
export function describe(value) {
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "function") return "a function";
  if (value instanceof Promise) return "a promise";
  if (value instanceof Map) return "a Map";
  return typeof value === "object" && value ? "an object" : String(value);
}

/** @param {string} what @param {unknown} value */
export function number(what, value) {
  if (typeof value === "number") return value;
  throw new TypeError(`${what} must be a number, not ${describe(value)}`);
}

/** 0 if it is left out. @param {string} what @param {unknown} value */
export function whole(what, value = 0, most = 2 ** 32 - 1) {
  const given = number(what, value);
  if (Number.isInteger(given) && given >= 0 && given <= most) return given;
  throw new RangeError(`${what} must be a whole number from 0 to ${most}, not ${given}`);
}

/** @param {string} what @param {unknown} value */
export function wholeOf64Bits(what, value) {
  if (typeof value !== "bigint") return BigInt(whole(what, value, Number.MAX_SAFE_INTEGER));
  if (value === BigInt.asUintN(64, value)) return value;
  throw new RangeError(`${what} must fit 64 bits without a sign`);
}

/** To C, 0 is no id. @param {unknown} id */
export function idOf(id) {
  if (id === null) return 0n;
  const given = number("`id`", id);
  if (Number.isSafeInteger(given) && given > 0) return BigInt(given);
  throw new RangeError(`\`id\` must be a whole number from 1, not ${given}`);
}

/** A Map or an array must not pass for an empty object. @template T @param {string} what @param {Record<string, T>} [object] */
export function entriesOf(what, object = {}) {
  const isPlain = typeof object === "object" && object && !(Symbol.iterator in object);
  if (isPlain && !(object instanceof Promise)) return Object.entries(object);
  throw new TypeError(`${what} must be an object of names, not ${describe(object)}`);
}

/** @param {string} what @param {unknown} value */
export function checkFunction(what, value) {
  if (typeof value !== "function") {
    throw new TypeError(`${what} must be a function, not ${describe(value)}`);
  }
}

/** A misspelt option must not pass for one that was left out. @param {string} what @param {unknown} options @param {string[]} known */
export function checkOptions(what, options, known) {
  if (typeof options !== "object" || !options || Array.isArray(options)) {
    throw new TypeError(`${what} takes an object of options, not ${describe(options)}`);
  }
  for (const name of Object.keys(options)) {
    if (!known.includes(name)) {
      throw new TypeError(`${what} has no option \`${name}\`; it has ${known.join(", ")}`);
    }
  }
}

/** The constant that a word stands for. @param {string} what @param {Record<number, string>} words @param {unknown} word */
export function constantOf(what, words, word) {
  const found = Object.entries(words).find((entry) => entry[1] === word);
  if (found) return Number(found[0]);
  const known = Object.values(words).join(", ");
  throw new TypeError(`${what} must be one of ${known}, not ${describe(word)}`);
}
