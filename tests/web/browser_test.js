// The cases in a page and in a worker, in Chromium, or with DEEM_BROWSER=firefox in Firefox.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import * as path from "node:path";
import { after, test } from "node:test";
import { launchBrowser, ROOT } from "../studio/e2e/studio.js";
import { loadCases } from "./harness.js";
import { crowdRuns, PACKAGE } from "./support.js";

// One module comes with its type, and the other without.
/** @type {[RegExp, string][]} */
const TYPES = [
  [/\.js$/, "text/javascript"],
  [/\/deem\.wasm$/, "application/wasm"],
  [/\/$/, "text/html"],
];

const server = createServer(async ({ url = "" }, response) => {
  const { pathname } = new URL(url, "http://server");
  const [, top, rest] = /^\/(package|tests|defs)(\/.*)/.exec(pathname) ?? [];
  try {
    const bytes =
      pathname === "/"
        ? "<!doctype html>"
        : await readFile(top === "package" ? PACKAGE + rest : path.join(ROOT, top, rest));
    response.setHeader(
      "Content-Type",
      TYPES.find(([ending]) => ending.test(pathname))?.[1] ?? "application/octet-stream",
    );
    // The package needs no `eval`, and no other host.
    response.setHeader(
      "Content-Security-Policy",
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    );
    response.end(bytes);
  } catch {
    response.writeHead(404).end();
  }
});
await once(server.listen(0, "127.0.0.1"), "listening");
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  server.close().closeAllConnections();
});

const page = await browser.newPage();
await page.goto(
  `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`,
);
const passed = { count: (await loadCases()).length, failures: [] };

test("the cases pass in a page", async () => {
  const result = await page.evaluate(
    async (harness) => (await import(harness)).runAll("/package"),
    "/tests/web/harness.js",
  );
  assert.deepEqual(result, passed);
});

test("crowds end with the native hashes", async () => {
  for (const run of crowdRuns()) {
    const hash = await page.evaluate(
      async (given) => (await import(given.replay)).replay(await import(given.deem), given.run),
      { replay: "/tests/web/replay.js", deem: "/package/index.js", run },
    );
    assert.equal(hash, run.hash, run.project);
  }
});

test("the cases pass in a worker", async () => {
  await page.reload();
  const result = await page.evaluate(
    () =>
      new Promise((resolve, reject) => {
        const worker = new Worker("/tests/web/worker.js", { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      }),
  );
  assert.deepEqual(result, passed);
});
