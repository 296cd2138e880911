import * as fs from "node:fs";
import * as path from "node:path";
import { gzipSync } from "node:zlib";
import { PACKAGE } from "../support.js";

/** An entry's module and all the scripts that it imports, as they are in the package, gzipped. @param {string} script @param {string} module */
export function sizeOf(script, module) {
  const read = (/** @type {string} */ name) => fs.readFileSync(path.join(PACKAGE, name));
  const scripts = new Set([script]);
  for (const name of scripts) {
    for (const [, imported] of `${read(name)}`.matchAll(
      /^(?:import|export|\}).* from "\.\/(.*)";$/gm,
    ))
      scripts.add(imported);
  }
  const gzipped = (/** @type {Buffer} */ bytes) => gzipSync(bytes, { level: 9 }).length;
  return { module: gzipped(read(module)), scripts: gzipped(Buffer.concat([...scripts].map(read))) };
}
