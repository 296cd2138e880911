// What holds on every view: text stays text, controls have names, themes, and a server that is gone.
import assert from "node:assert/strict";
import { stop } from "./studio.js";
import { button, eventually, field, holds, ranks, shows, studioTest } from "./support.js";

const VIEWS = ["Map", "Curves", "Graph", "Checks", "Tables", "Cost"];
const MARKUP = `<img src=x onerror=alert(1)></p><script>alert(2)</script>&amp;"'`;
const FILE = "<b onclick=alert(3)>.json";

const HOSTILE = {
  variables: {
    note: { type: "string", default: MARKUP, doc: MARKUP },
    __proto__x: { type: "float", default: 0.5 },
  },
  considerations: { constructor: { doc: MARKUP, input: "__proto__x" } },
  actions: {
    toString: { doc: MARKUP, considerations: "constructor", do: { wait: 1 } },
    read: { requires: `note == "<i>x</i>"`, do: { wait: 1 } },
  },
  agents: { reader: { doc: MARKUP, actions: ["toString", "read"] } },
  scenarios: { room: { spawn: { name: "hasOwnProperty", agent: "reader" } } },
  tests: { [MARKUP]: { agent: "reader", expect: { picks: "read" } } },
};

studioTest(
  "markup in names, values and docs stays text in every view",
  async ({ page }) => {
    /** @type {string[]} */
    const alerts = [];
    page.on("dialog", (dialog) => alerts.push(dialog.message()));
    const isPlain = async () =>
      assert.equal(await page.locator("body :is(script, b, i, img[src=x])").count(), 0);

    await ranks(page, ["toString 0.500"]);
    await holds(field(page, "note"), MARKUP);
    await shows(page.locator(".workings .doc"), [MARKUP]);
    await shows(page.locator(".why"), /<i>x<\/i>/);
    await isPlain();
    await button(page, "Curves").click();
    await shows(page.locator(".editor .doc, .side .doc"), [MARKUP, MARKUP]);
    await isPlain();
    await button(page, "Graph").click();
    await button(page, "action toString").click();
    await shows(page.locator(".details .doc"), [MARKUP]);
    await isPlain();
    await button(page, "Checks").click();
    await shows(page.locator(".result.failed .title > *"), [MARKUP, `${FILE}:1`]);
    await isPlain();
    await button(page, "Make a test").click();
    await page.getByRole("dialog").waitFor();
    await isPlain();
    assert.deepEqual(alerts, []);
  },
  { [FILE]: JSON.stringify(HOSTILE) },
);

studioTest("every control of every view has a name", async ({ page }) => {
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
  for (const [index, view] of VIEWS.entries()) {
    await page.keyboard.press(String(index + 1));
    await page.getByRole("main", { name: view }).waitFor();
    const tree = await page.locator("body").ariaSnapshot();
    const controls =
      tree.match(/- '?(button|textbox|searchbox|spinbutton|combobox|checkbox|slider|link)\b.*/g) ??
      [];
    assert.ok(controls.length > 10);
    assert.deepEqual(
      controls.filter((line) => !/^- '?\w+ "/.test(line)),
      [],
    );
  }
  await page.keyboard.press("?");
  await shows(page.getByRole("dialog", { name: "Keyboard shortcuts" }), /Space Play or pause/);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

studioTest(
  "the theme follows the system until it is switched, and is remembered",
  async ({ page }) => {
    /** @param {boolean} dark */
    const becomes = (dark) =>
      eventually(async () => {
        const ground = await page
          .locator("body")
          .evaluate((body) => getComputedStyle(body).backgroundColor);
        assert.equal(Number(/\d+/.exec(ground)) < 128, dark);
      });
    await becomes(false);
    await page.emulateMedia({ colorScheme: "dark" });
    await becomes(true);
    await button(page, "Theme: system").click();
    await becomes(false);
    await page.reload();
    await button(page, "Theme: light").waitFor();
    await becomes(false);
  },
);

studioTest("the address loses its token, and keeps the view and the agent", async ({ page }) => {
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
  await page.keyboard.press("j");
  await page.keyboard.press("3");
  await eventually(() => assert.match(page.url(), /\/#view=graph&entity=bo$/));
  await page.reload();
  await button(page, "goal stock_up").waitFor();
});

studioTest("a lost connection is told, and picked up again", async ({ page, server }) => {
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
  await page.context().setOffline(true);
  await shows(page.getByRole("alert"), /does not answer/);
  await page.context().setOffline(false);
  await page.getByRole("alert").waitFor({ state: "detached" });

  await stop(server);
  await shows(page.getByRole("alert"), /does not answer/);
  assert.ok(await button(page, "Play").isDisabled());
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
});

studioTest("panels are resized, and the timeline folds away", async ({ page }) => {
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
  const box = () => page.getByRole("main").boundingBox();
  const before = await box();
  assert.ok(before);
  await page.getByRole("separator", { name: "Width of the mind" }).press("ArrowLeft");
  await eventually(async () =>
    assert.deepEqual(await box(), { ...before, width: before.width - 16 }),
  );
  await page.keyboard.press("l");
  await eventually(async () => {
    const after = await box();
    assert.ok(after && after.y === before.y && after.height > before.height + 100);
  });
});

studioTest(
  "a full bar keeps the project's name whole",
  async ({ page }) => {
    await field(page, "Profile").waitFor();
    for (const width of [1920, 1500, 1366, 1280]) {
      await page.setViewportSize({ width, height: 768 });
      const cut = await page
        .locator(".top, .brand h1, .views")
        .evaluateAll((parts) => parts.map((part) => part.scrollWidth - part.clientWidth));
      assert.deepEqual(cut, [0, 0, 0], `at ${width}`);
    }
  },
  {
    "ai.yaml": `
tables: {crops: {rows: [oats]}}
profiles: {very_hard_indeed: {}}
actions: {nap: {}}
agents: {pig: {actions: nap}}
scenarios: {a_day_in_the_sty: {spawn: {agent: pig}}}
`,
  },
);
