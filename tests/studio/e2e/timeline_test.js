// Going back in time, in a sandbox and in a trace.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, truncateSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { DEEM, openStudio, Project, ROOT } from "./studio.js";
import {
  browser,
  button,
  choose,
  drag,
  eventually,
  field,
  holds,
  ranks,
  runUntil,
  shows,
  studioTest,
  within,
  YARD,
} from "./support.js";

studioTest("scrubbing shows an earlier decision with its variables", async ({ page }) => {
  await runUntil(page, "rest");
  await holds(field(page, "ammo"), "0");
  await shows(page.locator(".event.starts .name"), [
    "started rest",
    ...Array(3).fill("started shoot(orc)"),
  ]);

  const lanes = page.getByRole("slider", { name: "Time" });
  await drag(page, await within(lanes, 0.6, 0.05), await within(lanes, 0, 0.05));
  await shows(page.locator(".mind .past"), /As it decided at 0:00\.0/);
  await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
  await shows(field(page, "ammo"), ["3"]);
  await shows(page.locator(".doing"), ["shoot(orc)"]);

  await page.locator(".event.starts").first().waitFor();
  await page.keyboard.press("]");
  await page.keyboard.press("]");
  await shows(field(page, "ammo"), /^[12]$/);

  await page.keyboard.press("End");
  await page.locator(".mind .past").waitFor({ state: "detached" });
  await ranks(page, ["rest 0.330"]);
});

studioTest(
  "a timeline is saved as a trace, which opens without a world",
  async ({ page, project }) => {
    await runUntil(page, "rest");
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save as a trace" }).click();
    const file = path.join(project.parent, "yard.trace");
    await (await download).saveAs(file);

    const replay = await openStudio(browser, YARD, ["--trace", file]);
    try {
      await shows(replay.page.locator(".brand .chip"), ["trace"]);
      assert.equal(await button(replay.page, "Play").count(), 0);
      await shows(replay.page.getByRole("list", { name: "Dropped" }), /ammo is 0/);
      await replay.page.locator(".event.starts").last().click();
      await ranks(replay.page, ["shoot(orc) 0.500", "rest 0.300"]);
      await replay.page.locator(".reading circle").waitFor();
      assert.deepEqual(replay.faults, []);
    } finally {
      await replay.close();
    }
  },
);

studioTest(
  "a past input stays with its own curve when others are added",
  async ({ page, project }) => {
    await runUntil(page, "rest");
    project.replace("guard.yaml", "considerations: [close]", "considerations: [tired, close]");
    await page.locator(".event.starts").last().click();
    await ranks(page, ["shoot(orc) 0.500", "rest 0.300"]);
    await button(page, "Curves").click();
    await shows(page.locator(".tunables .name"), ["shoot", "tired", "close", "rest", "tired"]);

    await page.locator(".tunables").getByText("tired").first().click();
    await page.getByRole("group", { name: "Curve of tired" }).waitFor();
    assert.equal(await page.locator(".plot .input").count(), 0);
    await page.locator(".reading", { hasText: "close" }).click();
    await page.getByRole("group", { name: "Curve of close" }).waitFor();
    assert.match(String(await page.locator(".plot .input").textContent()), /10 → 0\.500/);
  },
);

const BLINKER = `
variables: {is_open: bool}
actions:
  open: {requires: not is_open, effects: is_open = true, do: {wait: 0.04}}
  shut: {requires: is_open, do: {wait: 9}}
agents: {eye: {actions: [open, shut]}}
`;

studioTest(
  "the map agrees with the mind on an action that has just started",
  async ({ page }) => {
    await runUntil(page, "shut");
    await page.locator(".event.starts", { hasText: "shut" }).click();
    await page.locator(".mind .past").waitFor();
    await shows(page.locator(".doing"), ["shut"]);
    await shows(page.locator(".entity .aside"), ["shut"]);
  },
  { "eye.yaml": BLINKER },
);

const DREAMERS = `
variables: {rich: bool, fed: bool}
actions:
  eat: {target: {tag: bowl, claim: true}, effects: fed = true, do: {wait: 9}}
goals: {dream: {conditions: rich, priority: 2}, dine: {conditions: fed}}
agents: {cat: {actions: eat, goals: [dream, dine]}}
entities: {ann: {agent: cat}, bob: {agent: cat}, dish: {tags: bowl}}
`;

studioTest(
  "each event of one tick shows its own decision, and why a pick did not start",
  async ({ page }) => {
    await choose(page, "bob");
    await button(page, "Step one tick").click();
    await page.locator(".event", { hasText: "no plan for dream" }).click();
    await shows(page.locator(".no-plan"), /^No plan can reach dream/);
    await page.keyboard.press("]");
    await shows(page.locator(".hindrance"), [
      "Not started: for the step eat(dish), ann claimed dish first",
    ]);
    await shows(page.locator(".event[aria-current=true]"), /could not start dine/);
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await shows(page.locator(".option.picked .phrase"), ["dream"]);
  },
  { "cats.yaml": DREAMERS },
);

test("a trace opens on the agent that it follows, and warns of what is amiss", async () => {
  const project = new Project("defs/shooter");
  const file = path.join(project.parent, "day.trace");
  const run = "--scenario day --seconds 2 --follow walt --trace".split(" ");
  execFileSync(DEEM, ["run", path.join(ROOT, "defs/village"), ...run, file]);
  truncateSync(file, statSync(file).size - 20);
  const { page, faults, close } = await openStudio(browser, project, ["--trace", file]);
  try {
    await shows(page.locator(".who h2"), ["walt"]);
    await shows(page.getByRole("alert"), /cut short.*other definitions/);
    assert.deepEqual(faults, []);
  } finally {
    await close();
  }
});

studioTest(
  "in a small window the log cuts no name and breaks no word",
  async ({ page }) => {
    await page.setViewportSize({ width: 1024, height: 640 });
    await button(page, "Step one tick").click();
    const row = page.locator(".log li", { hasText: "started" });
    const lines = await row.locator(".name").evaluate((name) => {
      const range = document.createRange();
      range.selectNode(name.lastChild ?? name);
      return [...range.getClientRects()].filter(({ width }) => width > 0).length;
    });
    assert.equal(lines, 1);
    const link = button(page, "hospital").and(row.locator(".link"));
    assert.ok(await link.evaluate((name) => name.scrollWidth <= name.clientWidth));
    await link.click();
    await shows(page.getByRole("complementary"), /hospital is not an agent/);
  },
  {
    "walk.yaml": `
actions: {walk_to: {target: {tag: place}, do: {wait: 9}}}
agents: {cat: {actions: walk_to}}
entities: {tom: {agent: cat}, hospital: {tags: place}}
`,
  },
);

const TANK = `
actions:
  drive: {do: {wait: 9}}
  aim: {do: {wait: 9}}
  fire: {do: {run: aim}}
  gun: {channels: [turret], options: [fire]}
  beep: {channels: [], cooldown: 99, do: {wait: 9}}
  burn: {priority: 0.1, do: {become: wreck}}
agents: {tank: {actions: [beep, gun, drive, burn]}, wreck: {}}
entities: {t: {agent: tank}}
`;

studioTest(
  "each channel has a lane, and the graph's legend has every kind of arrow",
  async ({ page }) => {
    await button(page, "Step one tick").click();
    await choose(page, "t");
    const lanes = (/** @type {number} */ height) =>
      page.evaluate(async ([module, room]) => {
        /** @type {{label: string, spans: {start: {text: string}}[] | null}[]} */
        const all = (await import(module)).lanesFor(room);
        return all.map(({ label, spans }) => `${label}: ${spans?.[0]?.start.text ?? ""}`);
      }, /** @type {[string, number]} */ (["/timeline/lanes.js", height]));
    const [drive, gun, beep] = ["main: drive", "turret: gun", "no channel: beep"];
    await eventually(async () =>
      assert.deepEqual(await lanes(200), [drive, gun, ": fire", ": aim", beep, "scores: "]),
    );
    assert.deepEqual(await lanes(120), [drive, gun, ": fire", beep, "scores: "]);

    await button(page, "Graph").click();
    await shows(page.locator(".relations :is(.runs, .options, .becomes)"), [
      "Run by a step",
      "An option of a group",
      "A change of type",
    ]);
    assert.equal(await page.locator(".edges :is(.runs, .options, .becomes)").count(), 3);
    await button(page, "type wreck").click();
    await shows(page.locator(".details"), /Reached by burn/i);
    await page.getByLabel("An option of a group").uncheck();
    await page.locator(".edges .options").waitFor({ state: "detached" });
  },
  { "ai.yaml": TANK },
);

const MONK = `
variables: {alarm: {type: bool, wakes: true}}
actions:
  read: {do: [{set: alarm = true}, {wait: 9}], on_exit: {wait: 5}}
  run_out: {tier: 1, requires: alarm, do: {wait: 9}}
  study: {options: [read, run_out]}
agents: {monk: {actions: [study]}}
entities: {m: {agent: monk}}
`;

studioTest(
  "a pick that waits for an exit is shown as not started",
  async ({ page }) => {
    await choose(page, "m");
    for (let tick = 0; tick < 3; tick++) await button(page, "Step one tick").click();
    await shows(
      page.locator(".summary:has(.hindrance)"),
      /^run_out .*read takes its on_exit first$/,
    );
  },
  { "ai.yaml": MONK },
);
