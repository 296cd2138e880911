// Runs code-server with the packaged extension, and works it as a person would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { BUILD, PATIENCE, ROOT, serve, stop } from "../studio/e2e/studio.js";
import { browser, eventually, shows } from "../studio/e2e/support.js";

// Its own launcher splits paths at spaces, and takes whichever Node is on the PATH.
const NODE = path.join(ROOT, "build-code-server/bin/node");
const CODE_SERVER = path.join(ROOT, "build-code-server/share/code-server/out/node/entry.js");

const BRIEFLY = { timeout: 3000 };

const OFFLINE_AND_QUIET = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "workbench.enableExperiments": false,
  "workbench.settings.enableNaturalLanguageSearch": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
};

/**
 * @param {string} home An empty folder for all that the editor keeps.
 * @param {string} folder What it opens.
 */
export async function openEditor(home, folder) {
  const env = {
    HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    PATH: home, // which has no `deem`
    PASSWORD: randomUUID(),
    EXTENSIONS_GALLERY: "{}",
  };
  const settings = path.join(home, "code-server/User/settings.json");
  fs.mkdirSync(path.dirname(settings), { recursive: true });
  fs.writeFileSync(settings, JSON.stringify(OFFLINE_AND_QUIET));
  const args = [CODE_SERVER, "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  execFileSync(NODE, [...args, "--install-extension", path.join(BUILD, "deem.vsix")], { env });

  args.push("--bind-addr", "127.0.0.1:0", "--disable-workspace-trust", folder);
  const { server, address } = await serve(NODE, args, env);
  const page = await browser.newPage({
    viewport: { width: 1100, height: 700 },
    serviceWorkers: "block",
  });
  const close = () => page.close().finally(() => stop(server));
  /** @type {string[]} */
  const strayRequests = [];
  try {
    page.setDefaultTimeout(PATIENCE);
    await page.route(
      (url) => url.origin !== new URL(address).origin,
      (route) => (strayRequests.push(route.request().url()), route.abort()),
    );
    await page.request.post(`${address}login`, { form: { password: env.PASSWORD } });
    await page.goto(address);
    await page.getByRole("treeitem").first().waitFor();
  } catch (error) {
    await close();
    throw error;
  }

  const { keyboard } = page;

  /** The list closes if something else takes the focus. @param {string} query @param {string} label */
  async function pick(query, label) {
    const input = page.locator(".quick-input-box input");
    await eventually(async () => {
      if (!(await input.isVisible())) await keyboard.press("Control+P");
      if ((await input.inputValue(BRIEFLY)) !== query) await input.fill(query, BRIEFLY);
      const chosen = page.locator(".quick-input-list .focused .label-name:visible");
      assert.deepEqual(await chosen.allInnerTexts(), [label]);
    });
    await keyboard.press("Enter");
  }

  return {
    page,
    keyboard,
    close,
    strayRequests,

    /** Opens a file with the cursor at a place. @param {string} file */
    async goTo(file, line = 1, column = 1) {
      await pick(`${file}:${line}:${column}`, path.basename(file));
      await this.isAt(path.basename(file), line, column);
    },

    /** @param {string} file @param {number} line @param {number} column */
    async isAt(file, line, column) {
      await shows(page.locator(".tab.active .label-name"), [file]);
      await shows(page.locator("[id='status.editor.selection']"), [`Ln ${line}, Col ${column}`]);
    },

    /** Runs a command from the palette. @param {string} title */
    run: (title) => pick(`>${title}`, title),

    /** Waits for the status bar's counts. @param {number} errors */
    hasProblems(errors, warnings = 0) {
      return shows(page.locator("[id='status.problems']"), [`${errors} ${warnings}`]);
    },
  };
}
