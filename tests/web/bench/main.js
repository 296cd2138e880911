// Times the package against native deem and against plain JavaScript. They take turns, so that a busy machine slows all alike.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { BUILD, ROOT } from "../../studio/e2e/studio.js";
import { file } from "../harness.js";
import { entry } from "../support.js";
import { decide } from "./baseline.js";
import { sizeOf } from "./size.js";

const RUNTIME_LIMIT = 300_000;
const WARMING_ROUNDS = 10;
const ROUNDS = 41;
const TICKS = 8;

/** @type {import("../harness.js").Entries} */
const { deem, runtime } = { deem: await entry("index.js"), runtime: await entry("runtime.js") };

/** Of CPU time. @param {() => void} work */
function secondsOf(work) {
  const began = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(began);
  return (user + system) / 1e6;
}

/** @param {number[]} times */
function median(times) {
  return times.slice(WARMING_ROUNDS).sort((a, b) => a - b)[ROUNDS >> 1];
}

/** A round of plain JavaScript, on the world's own numbers. It must pick as deem does. @param {import("deem").World} world */
function baselineOf(world) {
  const targets = world.entities("mark").map((it) => ({
    x: it.position[0],
    z: it.position[2],
    health: it.get("health"),
    threat: it.get("threat"),
  }));
  const entities = world.entities().filter((it) => it.type);
  const agents = entities.map((it) => ({
    x: it.position[0],
    z: it.position[2],
    need0: it.get("need0"),
    need1: it.get("need1"),
    need2: it.get("need2"),
    need3: it.get("need3"),
  }));
  for (let i = 0; i < agents.length; i += 64)
    assert.equal(`act${decide(agents[i], targets)}`, entities[i].decide().pick?.name);
  const picks = new Int32Array(agents.length);
  return () => {
    for (let i = 0; i < agents.length; i++) picks[i] = decide(agents[i], targets);
  };
}

/** The seconds of a tick for each side. @param {string} project @param {string} scenario @param {typeof baselineOf} [makeBaseline] */
async function compare(project, scenario, makeBaseline) {
  const world = (
    await runtime.load(await deem.pack(file(project)), { allowUnbound: true })
  ).createWorld({ scenario });
  const baseline = makeBaseline?.(world);
  const child = spawn(
    path.join(BUILD, "tests/web/bench-native"),
    [path.join(ROOT, project), scenario],
    { stdio: ["pipe", "pipe", "inherit"] },
  );
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  /** @type {Record<"ours" | "native" | "plain", number[]>} */
  const times = { ours: [], native: [], plain: [] };
  for (let round = 0; round < WARMING_ROUNDS + ROUNDS; round++) {
    child.stdin.write(`${TICKS}\n`);
    const [seconds, hash] = (await lines.next()).value.split(" ");
    times.native.push(seconds / TICKS);
    times.ours.push(
      secondsOf(() => {
        for (let i = 0; i < TICKS; i++) world.tick(1 / 60);
      }) / TICKS,
    );
    assert.equal(world.hash(), hash);
    if (baseline) times.plain.push(secondsOf(baseline));
  }
  child.stdin.end();
  world.free();
  return { ours: median(times.ours), native: median(times.native), plain: median(times.plain) };
}

/** @param {string} row @param {string} figure @param {string} [aim] */
function print(row, figure, aim = "", isMet = true) {
  console.log(
    `${row.padEnd(14)}${figure.padEnd(62)}${aim && `aim: ${aim}`}${isMet ? "" : "  MISSED"}`.trimEnd(),
  );
}

const ms = (/** @type {number} */ seconds) => `${(1000 * seconds).toPrecision(3)} ms`;
const kb = (/** @type {number} */ bytes) => `${Math.round(bytes / 1000)} KB`;

/** @param {{ours: number, native: number}} times */
const againstNative = ({ ours, native }) =>
  `${ms(ours)} a tick, ${(ours / native).toFixed(2)} times the native ${ms(native)}`;

const crowd = await compare("tests/bench/crowd.yaml", "crowd", baselineOf);
print("crowd", againstNative(crowd), "at most 2", crowd.ours <= 2 * crowd.native);
print(
  "crowd-plain",
  `${(crowd.plain / crowd.ours).toFixed(1)} times as fast as JavaScript's ${ms(crowd.plain)}`,
  "at least 10",
  crowd.plain >= 10 * crowd.ours,
);
print("mixed", againstNative(await compare("tests/bench/mixed.yaml", "frontier")));

const small = sizeOf("runtime.js", "deem-runtime.wasm");
const full = sizeOf("index.js", "deem.wasm");
print(
  "runtime-size",
  `${kb(small.module)} of module and ${kb(small.scripts)} of scripts, gzipped`,
  `at most ${kb(RUNTIME_LIMIT)}`,
  small.module + small.scripts <= RUNTIME_LIMIT,
);
print("full-size", `${kb(full.module)} of module and ${kb(full.scripts)} of scripts, gzipped`);
