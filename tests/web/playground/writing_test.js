// A newcomer's first project: typing it, seeing it start, reading up, and a small screen.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { BUILD } from "../../studio/e2e/studio.js";
import {
  button,
  CAT,
  eventually,
  follow,
  hashOf,
  lines,
  ranks,
  retype,
  shows,
  siteTest,
} from "./support.js";

siteTest(
  "Enter indents, and a project that is typed anew comes to life",
  async ({ page, studio }) => {
    await button(page, "New").click();
    await button(page, "Create").click();
    await shows(studio.locator(".legend"), /^(roam|eat) 1$/);
    await retype(page, "agents: {zombie: {actions: [shamble]}}\n");
    for (const line of [
      "actions:",
      "shamble: # slowly",
      "do:",
      "- wait: 99",
      "- wander:",
      "radius: 5",
    ]) {
      await page.keyboard.insertText(line);
      await page.keyboard.press("Enter");
    }
    assert.deepEqual((await lines(page).allTextContents()).slice(1, 7), [
      "actions:",
      "  shamble: # slowly",
      "    do:",
      "      - wait: 99",
      "      - wander:",
      "          radius: 5",
    ]);
    await shows(studio.locator(".legend"), ["shamble 1"]);
  },
);

siteTest("only an edit to how the world starts restarts it", async ({ page, studio }) => {
  let text = `${CAT.replace("  sleepiness", "  cats: 2\n  sleepiness")}
entities: {bowl: {state: {hunger: 1}}}
"scenarios": {home: {spawn: [{agent: cat, count: cats}]}, away: {seed: 1}}`;
  await follow(page, hashOf({ name: "cat", files: { "cat.yaml": text } }));
  await shows(studio.locator(".legend"), ["eat 2"]);
  await button(studio, "Pause").click();
  await button(studio, "Play").waitFor();
  const clock = studio.getByRole("timer");
  /** @param {string} from @param {string} to */
  const edit = (from, to) => retype(page, (text = text.replace(from, to)));

  for (const [from, to] of [
    ["cats: 2", "cats: 3"],
    ["hunger: 1", "hunger: 2"],
    ["default: 50", "default: 80"],
  ]) {
    await button(studio, "Step one tick").click();
    await shows(clock, /[1-9]/);
    await edit(from, to);
    await shows(clock, ["0:00.00"]);
  }
  await button(studio, "Step one tick").click();
  await shows(studio.locator(".legend"), ["eat 3"]);
  await edit("seed: 1", "seed: 2");
  await edit("agents:", "agents:\n  dog: {extends: cat}");
  await edit("sleepiness: 0.25", "sleepiness: 0.5");
  await ranks(studio, "eat 0.800 nap 0.500");
  await shows(clock, ["0:00.02"]);
});

siteTest("the manual is there, and none of its links is dead", async ({ page }) => {
  await button(page, "Stop").click();
  const opening = page.waitForEvent("popup");
  await page.getByRole("link", { name: "Manual" }).click();
  const manual = await opening;
  await manual.getByRole("navigation").getByRole("link", { name: "Levels" }).click();
  await shows(manual.getByRole("heading", { level: 1 }), ["Levels"]);

  const folder = path.join(BUILD, "web/playground/manual");
  /** @param {string} name */
  const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  for (const name of fs.readdirSync(folder).filter((file) => file.endsWith(".html"))) {
    for (const [link, file, anchor] of read(name).matchAll(
      / (?:href|src)="([^"#:]*)(?:#([^"]*))?"/g,
    )) {
      const target = read(file || name);
      assert.ok(!anchor || target.includes(` id="${anchor}"`), `${name} has the dead${link}`);
    }
  }
});

siteTest(
  "the text keeps its width, and a narrow window cuts nothing off",
  async ({ page, studio }) => {
    await page.getByLabel("Width of the text").press("ArrowRight");
    await page.reload();
    await page.getByLabel("Width of the text").and(page.locator('[aria-valuenow="37"]')).waitFor();
    await button(studio, "Pause").click();
    for (const width of [1024, 800, 640, 360]) {
      await page.setViewportSize({ width, height: 700 });
      for (const root of [page.locator("html"), studio.locator("html")]) {
        await eventually(async () =>
          assert.equal(
            await root.evaluate((html) => html.scrollWidth - html.clientWidth),
            0,
            `at ${width}`,
          ),
        );
      }
    }
  },
);
