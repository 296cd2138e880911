// Serves what ./dev web has built from a sub-folder, as any plain server would, and visits it.
/** @import { Browser, BrowserContextOptions } from "../../studio/node_modules/playwright-core/index.js" */
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import * as path from "node:path";
import { BUILD, PATIENCE } from "../../studio/e2e/studio.js";

const FOLDER = "/some/folder/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** It does not even know WebAssembly's type. What it lacks is noted in `faults`. @param {string[]} faults */
async function serve(faults) {
  const server = createServer(async ({ url = "" }, response) => {
    const { pathname } = new URL(url, "http://server");
    const name = pathname.replace(/\/$/, "/index.html").slice(FOLDER.length);
    try {
      if (!pathname.startsWith(FOLDER)) throw new Error("outside the folder");
      const bytes = await readFile(path.join(BUILD, "web", name));
      response.setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream");
      response.end(bytes);
    } catch {
      faults.push(`asked for ${url}, which is not there`);
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, origin: `http://127.0.0.1:${port}` };
}

/**
 * Opens a page with empty storage, and notes what none may do: throw, or ask another host.
 * @param {Browser} browser @param {"playground" | "game"} name @param {BrowserContextOptions} [options]
 */
export async function visit(browser, name, options) {
  /** @type {string[]} */
  const faults = [];
  const { server, origin } = await serve(faults);
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.origin !== origin && url.protocol !== "data:") faults.push(`asked for ${url}`);
  });
  const page = await context.newPage();
  const address = `${origin}${FOLDER}${name}/`;
  await page.goto(address);
  const close = async () => {
    await context.close();
    server.close().closeAllConnections();
  };
  return { page, studio: page.frameLocator("iframe"), address, faults, close };
}
