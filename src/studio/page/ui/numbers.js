// Arithmetic for laying things out.

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number} from @param {number} to @param {number} fraction */
export function mix(from, to, fraction) {
  return from + (to - from) * fraction;
}

/** The inverse of `mix`. @param {number} from @param {number} to @param {number} value */
export function fractionOf(from, to, value) {
  return from === to ? 0 : (value - from) / (to - from);
}

/** The nearest multiple, without the dust of binary fractions. @param {number} value @param {number} step */
export function snap(value, step) {
  return Number((Math.round(value / step) * step).toPrecision(10));
}

/** The least of 1, 2, 5, 10 and so on that is at least `rough`. @param {number} rough */
export function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

/** Round values between two ends, at most about `count`. @param {number} a @param {number} b @param {number} count */
export function ticks(a, b, count) {
  const low = Math.min(a, b);
  const high = Math.max(a, b);
  if (!(high > low && count > 0)) return [];
  const step = roundStep((high - low) / count);
  const first = Math.ceil(low / step - 1e-6);
  const length = Math.floor(high / step + 1e-6) - first + 1;
  return Array.from({ length }, (_, index) => snap((first + index) * step, step));
}

/** How many items at the front pass a test that, once failed, stays failed. @template T @param {T[]} items @param {(item: T) => boolean} passes */
export function countWhile(items, passes) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}
