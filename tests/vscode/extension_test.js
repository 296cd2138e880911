// One sitting of a designer, so each test goes on from the last. Each leaves a picture in the build
// folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, test } from "node:test";
import { BUILD, DEEM, Project, ROOT } from "../studio/e2e/studio.js";
import { eventually, shows } from "../studio/e2e/support.js";
import { openEditor } from "./editor.js";

const game = new Project({
  "servers.yaml": "services:\n  lobby: {image: lobby, actions: [restart]}\n",
});
fs.mkdirSync(path.join(game.folder, ".vscode"));
game.write(".vscode/settings.json", "{}");
execFileSync(DEEM, ["init", path.join(game.folder, "my ai")]);
const editor = await openEditor(path.join(game.parent, "home"), game.folder);
const { page, keyboard } = editor;
after(() => editor.close().finally(() => game.remove()));

const messages = page.locator(".notifications-toasts .notification-list-item-message");
const marks = page.locator(".editor-instance .squiggly-error");
const hover = page.locator(".editor-instance .monaco-hover:visible");
const text = page.locator(".editor-instance .view-lines");

let isOnTrack = true;

/** @param {string} title @param {() => Promise<void>} body */
function step(title, body) {
  const picture = path.join(BUILD, "vscode-pictures", `${title}.png`);
  test(title, async (context) => {
    if (!isOnTrack) return context.skip("an earlier step failed");
    isOnTrack = false;
    await body().finally(() => page.screenshot({ path: picture }));
    isOnTrack = true;
  });
}

/** Where some text begins in a saved file. @param {string} file @param {string} part @returns {[string, number, number]} */
function placeOf(file, part, offset = 0) {
  const lines = game.read(`my ai/${file}`).split("\n");
  const line = lines.findIndex((each) => each.includes(part));
  return [file, line + 1, lines[line].indexOf(part) + offset + 1];
}

test("the extension has the version of the command", () => {
  const manifest = fs.readFileSync(path.join(ROOT, "src/lsp/editors/vscode/package.json"), "utf8");
  const printed = execFileSync(DEEM, ["--version"], { encoding: "utf8" });
  assert.equal(printed.split(/\s/)[1], JSON.parse(manifest).version);
});

step("a missing command is named, with the way to mend it", async () => {
  await editor.goTo("villager.yaml");
  await shows(messages, [
    'The command "deem" was not found. Install deem, or set deem.path to it.',
  ]);
  await page.getByRole("button", { name: "Open Settings" }).click();
  await page.getByRole("textbox", { name: "deem.path" }).fill(DEEM);
  await keyboard.press("Tab");
  await page.locator(".setting-item-contents.is-configured").waitFor();
  await page.getByRole("button", { name: /^Close Modal/ }).click();
});

step("a mistake is marked as it is typed", async () => {
  await editor.goTo(...placeOf("villager.yaml", "input: hunger", "input: hun".length));
  await keyboard.type("n");
  await editor.hasProblems(1);
  await marks.waitFor();
  await editor.run("Show or Focus Hover");
  await shows(hover, /hunnger.*did you mean `hunger`/);
  assert.doesNotMatch(game.read("my ai/villager.yaml"), /hunnger/);
});

step("a quick fix mends it", async () => {
  await keyboard.press("Escape");
  await keyboard.press("Control+.");
  await shows(page.locator(".action-widget .focused .title"), /hunger/);
  await keyboard.press("Enter");
  await editor.hasProblems(0);
  await shows(text, /input: hunger bookends/);
});

step("names are offered as they are typed", async () => {
  await editor.goTo(...placeOf("villager.yaml", "- not has_axe", "- not has_axe".length));
  const offer = page.locator(".suggest-widget .focused");
  await keyboard.type(" and fu");
  // The editor may drop a list that comes after further keys.
  await eventually(async () => {
    await keyboard.press("Escape");
    await keyboard.press("Backspace");
    await keyboard.press("Backspace");
    await keyboard.type("fu", { delay: 200 });
    await offer.waitFor({ timeout: 3000 });
  });
  await shows(offer, /^full\b.*constant/);
});

step("one is taken", async () => {
  await keyboard.press("Tab");
  await keyboard.type(" > 1");
  await shows(text, /not has_axe and full > 1/);
  await editor.run("File: Revert File");
  await editor.hasProblems(0);
});

step("hover draws a consideration", async () => {
  await editor.goTo(...placeOf("villager.yaml", "[is_hungry]", 3));
  await editor.run("Show or Focus Hover");
  await shows(hover, /is_hungry.*quadratic/);
});

step("go to definition opens the other file", async () => {
  await editor.goTo(...placeOf("villager.yaml", "logs += 1"));
  await keyboard.press("F12");
  await editor.isAt(...placeOf("world.yaml", "logs:"));
});

step("a rename reaches every file", async () => {
  await keyboard.press("F2");
  await page.locator(".rename-box input").fill("timber");
  await keyboard.press("Enter");
  await shows(text, /timber: \{type: int/);
  await editor.run("File: Save All Files");
  await eventually(() => {
    assert.match(game.read("my ai/world.yaml"), /timber: /);
    assert.match(game.read("my ai/villager.yaml"), /timber \+= 1[^]*timber >= 3/);
    assert.match(game.read("my ai/tests.yaml"), /timber == 3/);
  });
  execFileSync(DEEM, ["test", path.join(game.folder, "my ai")]);
});

step("other YAML is left alone", async () => {
  await editor.goTo("servers.yaml", 2, 27);
  await keyboard.press("F12");
  await shows(page.locator(".monaco-editor-overlaymessage"), /No definition found for 'actions'/);
  // Once this later mistake is marked, any finding of the other file would be too.
  await editor.goTo(...placeOf("world.yaml", "max: full", "max: full".length));
  await keyboard.type("l");
  await marks.waitFor();
  await editor.hasProblems(1);
  await editor.run("File: Revert File");
  await editor.hasProblems(0);
});

step("a plugin that cannot be loaded is named", async () => {
  game.write(".vscode/settings.json", '{"deem.plugins": ["game.so"]}');
  await shows(messages, /did not start: error: cannot load the plugin `game.so`/);
});

step("once it is built, a restart checks against it", async () => {
  fs.copyFileSync(path.join(BUILD, "examples/fog.so"), path.join(game.folder, "game.so"));
  game.write("my ai/game.yaml", "methods:\n  line_of_sight: {returns: float}\n");
  await editor.run("deem: Restart the Server");
  await editor.goTo("game.yaml", 2, 4);
  await marks.waitFor();
  await editor.run("View: Focus Problems (Errors, Warnings, Infos)");
  await shows(page.locator(".markers-panel .marker-message"), /line_of_sight.*bool/);
});

test("the editor asked no other host for anything", () => {
  assert.deepEqual(editor.strayRequests, []);
});
