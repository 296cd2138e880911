// What the tests that run in Node share.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { pathToFileURL } from "node:url";
import { BUILD, DEEM, ROOT } from "../studio/e2e/studio.js";

export const PACKAGE = path.join(BUILD, "web", "package");

/** @param {string} name @returns {Promise<any>} */
export function entry(name) {
  return import(pathToFileURL(path.join(PACKAGE, name)).href);
}

/** The last line that the native command prints, as JSON. @param {string[]} args */
export function native(...args) {
  const output = execFileSync(DEEM, [...args, "--format", "json"], {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return JSON.parse(output.trimEnd().split("\n").at(-1) ?? "");
}

/** @typedef {{project: string, files: string[], scenario: string, ticks: number, hash: string}} Run */

/** @param {string} project @param {string} scenario @param {number} ticks @returns {Run} */
export function nativeRun(project, scenario, ticks) {
  const isFolder = fs.statSync(path.join(ROOT, project)).isDirectory();
  const names = isFolder
    ? fs.readdirSync(path.join(ROOT, project), { recursive: true, encoding: "utf8" })
    : [""];
  const files = names
    .map((name) => path.posix.join(project, name))
    .filter((name) => path.extname(name));
  const { hash } = native(
    "run",
    project,
    "--scenario",
    scenario,
    "--seed",
    "7",
    "--dt",
    "0.0625",
    "--seconds",
    `${ticks / 16}`,
    "--quiet",
  );
  return { project, files, scenario, ticks, hash };
}

/** Between them, these use every kernel, the planner, levels and spreadsheets. */
export function crowdRuns() {
  return [
    nativeRun("tests/web/kernels.yaml", "crowd", 16),
    nativeRun("tests/bench/crowd.yaml", "crowd", 8),
    nativeRun("tests/bench/skirmish.yaml", "crowd", 8),
    nativeRun("tests/bench/mixed.yaml", "frontier", 8),
    nativeRun("tests/world/guild.yaml", "crowd", 80),
    nativeRun("defs/shooter", "yard", 160),
  ];
}
