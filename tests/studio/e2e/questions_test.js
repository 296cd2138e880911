// Why not, who wins where, what an edit changes, and which numbers would do.
import assert from "node:assert/strict";
import { button, eventually, ranks, shows, studioTest, within } from "./support.js";

studioTest("a wrong pick is asked about, tried, wished away and undone", async ({ page }) => {
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
  await page.locator(".summary", { hasText: "rest" }).click();
  await button(page, "Why not this?").click();
  const pane = page.getByRole("region", { name: "Questions" });
  await shows(pane.locator(".verdict p"), ["It picks shoot(orc), not rest."]);
  await pane.locator(".ways li", { hasText: "fatigue" }).getByRole("button").click();
  await shows(pane.locator(".verdict p"), ["It picks rest."]);
  await button(page, "Put back").click();
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);

  await button(page, "It should have picked that").click();
  await shows(page.getByRole("dialog").locator("pre"), /picks: rest/);
  // The yard's own test wants `shoot` in this very moment.
  await shows(page.getByRole("dialog"), /pull against each other.*the guard shoots/);
  await button(page, "Undo the test").click();

  await pane.locator(".ways li", { hasText: "fatigue" }).getByRole("button").click();
  await page.locator(".summary", { hasText: "shoot" }).click();
  await button(page, "Why not this?").click();
  await button(page, "Who wins").click();
  const areas = () =>
    pane.locator("path").evaluateAll((all) => all.map((each) => each.outerHTML).join());
  await shows(pane.locator(".winners"), /rest.*shoot\(orc\)/);
  const before = await areas();
  await button(page, "Why not").click();
  await button(page, "It should have picked that").click();
  await button(page, "Use these numbers").click();
  await shows(pane.locator(".verdict p"), ["It picks shoot(orc)."]);
  await button(page, "Who wins").click();
  await eventually(async () => assert.notEqual(await areas(), before));
  await button(page, "My edit").click();
  await shows(pane.getByRole("list", { name: "Differences" }), /picks shoot\(orc\), not rest/);
  await page.keyboard.press("Control+z");
  await shows(pane, /Change a curve or a priority/);
});

studioTest("the map of who wins is redrawn while a key is still held", async ({ page }) => {
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
  await button(page, "Who wins where").click();
  await button(page, "Curves").click();
  await page.locator(".tunables").getByRole("button", { name: "close" }).click();
  await page.getByRole("group", { name: "Curve of close" }).waitFor();
  const map = page.getByRole("img", { name: "Who wins where" });
  const before = await map.innerHTML();
  const plot = page.locator(".axes rect");
  const [from, to] = [await within(plot, 0, 0), await within(plot, 0, 0.6)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await eventually(async () => assert.notEqual(await map.innerHTML(), before));
  await page.mouse.up();
});
