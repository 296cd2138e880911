// The main ways through the playground and the game. They run in Firefox too.
import assert from "node:assert/strict";
import {
  button,
  CAT,
  drag,
  eventually,
  follow,
  hashOf,
  isTold,
  lines,
  moves,
  ranks,
  shows,
  siteTest,
  verdict,
  within,
} from "./support.js";

siteTest(
  "it opens moving, follows typing and dragging, and keeps and shares the work",
  async (site) => {
    const { page, studio } = site;
    await moves(studio);
    await shows(verdict(page), /^No problems/);

    await follow(page, hashOf({ name: "cat", files: { "cat.yaml": CAT } }));
    await ranks(studio, "eat 0.500 nap 0.250");
    await lines(page).filter({ hasText: "sleepiness: 0.25" }).click();
    for (const key of ["End", "Backspace", "Backspace", "7", "5"]) await page.keyboard.press(key);
    await ranks(studio, "nap 0.750 eat 0.500");

    await lines(page).filter({ hasText: "considerations: [hungry]" }).click();
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await page.keyboard.type("requires: hun");
    await shows(page.locator(".cm-lintRange-error"), ["hun"]);
    await shows(page.locator(".finding"), /unknown name hun.*cat.yaml:8$/);
    await page.keyboard.type("g");
    // While the editor asks anew, it shows the old list and takes no click on it.
    await eventually(async () => {
      const offer = page.getByRole("option", { name: /^hunger/ });
      if (await offer.isVisible()) await offer.click({ timeout: 3000 });
      assert.equal(await lines(page).filter({ hasText: "requires: hunger" }).count(), 1);
    });
    await page.keyboard.type(" > 0");
    await shows(verdict(page), /^No problems/);

    await studio.locator(".summary", { hasText: "eat" }).click();
    await studio.locator(".reading", { hasText: "hungry" }).click();
    await studio.getByRole("group", { name: "Curve of hungry" }).waitFor();
    const plot = studio.locator(".axes rect");
    await drag(page, await within(plot, 0, 1), await within(plot, 0, 0));
    await ranks(studio, "eat 1.000 nap 0.750");
    await shows(lines(page), /hunger > 0.*curve: \[\[0, 1\], \[1, 1\]\]/);

    await page.reload();
    await ranks(studio, "eat 1.000 nap 0.750");
    await button(page, "Share").click();
    const link = await page.getByLabel("Link").inputValue();
    await button(page, "Cancel").click();
    await button(page, "Delete").click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await shows(lines(page).first(), /Rabbits graze/);
    await follow(page, new URL(link).hash.slice(0, -3));
    await isTold(page, /damaged or cut short/);
    await page.goto("about:blank");
    await page.goto(link);
    await ranks(studio, "eat 1.000 nap 0.750");
    assert.equal(page.url(), site.address);
  },
);

siteTest(
  "the game is played, and its studio pauses and tunes it",
  async ({ page, studio }) => {
    await shows(page.locator("#score"), /^0 in the fold · 12 loose/);
    await studio.getByText("attached to a game").waitFor({ state: "attached" });
    const field = page.getByRole("img", { name: "The field" });
    const flock = await within(field, 11 / 30, 9 / 20);
    await page.mouse.move(flock.x, flock.y);
    await shows(studio.locator(".legend"), /shy_away/);

    await button(studio, "Pause").click();
    await button(studio, "Play").waitFor();
    await button(studio, "Entities and variables").click();
    await studio.getByLabel("position", { exact: true }).fill("[25, 5]");
    await studio.getByLabel("position", { exact: true }).press("Enter");
    await button(studio, "Play").click();
    await shows(page.locator("#score"), /^[1-9]\d* in the fold/);

    await button(page, "Start again").click();
    await shows(page.locator("#score"), /^0 in the fold/);
    assert.equal(await page.evaluate(() => document.activeElement?.tagName), "CANVAS");
    await button(studio, "Checks").click();
    await shows(studio.getByRole("region", { name: "Tests" }).getByRole("status"), ["2 passed"]);
    await button(studio, "Curves").click();
    await studio.locator(".tunables").getByRole("button", { name: "lonely" }).click();
    await studio.locator(".presets").getByRole("button").first().click();
    await studio.getByRole("button", { name: /^Save \d/ }).click();
    await eventually(async () =>
      assert.match(await page.evaluate(() => sessionStorage.sheepdog), /sheep\.yaml/),
    );
  },
  "game",
);
