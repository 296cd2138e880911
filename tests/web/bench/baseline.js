// The scorer that a JavaScript programmer would write for tests/bench/crowd.yaml. It follows
// tests/bench/baseline_score.c, allocates nothing, and gives each call site one shape of object.

const ACTIONS = 8;
const AXES = 4;

/** @typedef {{x: number, z: number, need0: number, need1: number, need2: number, need3: number}} Agent */
/** @typedef {{x: number, z: number, health: number, threat: number}} Target */
/** @typedef {{time: number, value: number, inSlope: number, outSlope: number}} Key */
/** @typedef {{input: number, low: number, high: number, curve: Key[]}} Axis */

/** @param {number[][]} keys @returns {Key[]} */
function curveOf(...keys) {
  return keys.map(([time, value, inSlope, outSlope]) => ({ time, value, inSlope, outSlope }));
}

const CURVES = [
  curveOf([0, 0.1, 0.9, 0.9], [1, 1, 0.9, 0.9]),
  curveOf([0, 1, 0, 0], [0.5, 0.6, -1.2, -1.2], [1, 0.1, 0, 0]),
  curveOf([0, 0.1, 0, 0], [0.3, 0.3, 1, 1], [0.7, 0.9, 0.6, 0.6], [1, 1, 0, 0]),
];

/** @type {Axis[][]} */
const actions = Array.from({ length: ACTIONS }, (_action, a) =>
  Array.from({ length: AXES }, (_axis, c) => ({
    input: a >= ACTIONS / 2 && c < 3 ? 4 + ((a + c) % 3) : (a + c) % 4,
    low: a,
    high: 100,
    curve: CURVES[(a + 2 * c) % 3],
  })),
);

/** A switch, as calls through a table of functions would not be inlined. @param {number} input @param {Agent} agent @param {Target} target */
function read(input, agent, target) {
  switch (input) {
    case 0:
      return agent.need0;
    case 1:
      return agent.need1;
    case 2:
      return agent.need2;
    case 3:
      return agent.need3;
    case 4: {
      const x = agent.x - target.x;
      const z = agent.z - target.z;
      return Math.sqrt(x * x + z * z);
    }
    case 5:
      return target.health;
    default:
      return target.threat;
  }
}

/** @param {number} x @param {number} low @param {number} high */
function clamp(x, low, high) {
  return x < low ? low : x > high ? high : x;
}

/** @param {Key[]} curve @param {number} x */
function evaluate(curve, x) {
  const last = curve[curve.length - 1];
  if (x <= curve[0].time) return curve[0].value;
  if (x >= last.time) return last.value;
  let i = 0;
  while (x >= curve[i + 1].time) i++;
  const left = curve[i];
  const right = curve[i + 1];
  const width = right.time - left.time;
  const u = (x - left.time) / width;
  const u2 = u * u;
  const u3 = u2 * u;
  return (
    (2 * u3 - 3 * u2 + 1) * left.value +
    (u3 - 2 * u2 + u) * width * left.outSlope +
    (u3 - u2) * width * right.inSlope +
    (3 * u2 - 2 * u3) * right.value
  );
}

/** The index of the best action. @param {Agent} agent @param {Target[]} targets */
export function decide(agent, targets) {
  let best = 0;
  let pick = -1;
  for (let a = 0; a < ACTIONS; a++) {
    const axes = actions[a];
    for (let t = 0; t < (a < ACTIONS / 2 ? 1 : targets.length); t++) {
      let product = 1;
      for (let c = 0; c < AXES && product > 0; c++) {
        const { input, low, high, curve } = axes[c];
        const x = clamp(read(input, agent, targets[t]), low, high);
        product *= clamp(evaluate(curve, (x - low) / (high - low)), 0, 1);
      }
      const score = product + (1 - product) * (1 - 1 / AXES) * product;
      if (score > best) {
        best = score;
        pick = a;
      }
    }
  }
  return pick;
}
