// The chosen agent's mind, and the graph of its type.
import assert from "node:assert/strict";
import {
  button,
  choose,
  enter,
  eventually,
  field,
  ranks,
  runUntil,
  shows,
  studioTest,
  within,
} from "./support.js";

studioTest("options show their considerations, and why they were dropped", async ({ page }) => {
  await shows(page.locator(".reading"), ["close distance(self, target) 10 0.500"]);
  // The mark is halfway along and halfway up.
  const mark = page.locator(".reading circle");
  assert.deepEqual([await mark.getAttribute("cx"), await mark.getAttribute("cy")], ["30", "17"]);
  await shows(page.locator(".lower .group"), /^sight radius 20 · 200° orc at 0\.0, 10\.0 sensed$/);

  await enter(page, "ammo", "0");
  await shows(page.getByRole("list", { name: "Dropped" }), /shoot.*ammo > 0.*ammo is 0/);

  await page.locator(".reading", { hasText: "tired" }).click();
  await page.getByRole("group", { name: "Curve of tired" }).waitFor();
});

studioTest("a plan shows its steps, what each needs, and the one that runs", async ({ page }) => {
  await choose(page, "bo");
  await ranks(page, ["stock_up 0.500"]);
  await page.keyboard.press("n");
  const steps = page.getByRole("list", { name: "Plan" }).getByRole("listitem");
  await shows(steps, [
    "1 take_axe 1",
    "2 chop needs has_axe 3",
    "3 chop needs has_axe 3",
    "stock_up 3 steps, cost 7",
  ]);
  assert.equal(await page.locator(".arcs path").count(), 2);
  await shows(page.locator("[aria-current=step]"), /take_axe/);
  await button(page, "Play").waitFor();
  await page.keyboard.press("n");
  await shows(page.locator("[aria-current=step]"), /^2 chop/);
});

studioTest("a goal without a plan says why", async ({ page }) => {
  await field(page, "Scenario").selectOption("night");
  await choose(page, "cy");
  await button(page, "Step one tick").click();
  await shows(page.locator(".no-plan"), /No plan can reach stock_up.*axe_in_shed/);
});

studioTest("a breakpoint pauses the world as its action starts", async ({ page }) => {
  await runUntil(page, "rest");
  await shows(page.getByRole("timer"), /^0:03\.0/);
});

studioTest("a breakpoint outlasts a restart, and shows beside other agents", async ({ page }) => {
  await runUntil(page, "rest");
  await button(page, "Restart").click();
  await shows(page.getByRole("timer"), ["0:00.00"]);
  await shows(page.locator(".pauses"), ["Pauses at rest"]);
  await choose(page, "bo");
  await shows(page.locator(".pauses"), ["Pauses when ana starts rest"]);
  await button(page, "Do not pause at rest").click();
  await page.locator(".pauses").waitFor({ state: "detached" });
});

const CAT = `
variables: {sleepy: {type: bool, default: true}}
actions:
  nap: {considerations: [{input: sleepy}], priority: 0.4, do: {wait: 9}}
  stare: {do: {wait: 9}}
agents: {cat: {actions: [nap], default_action: stare, inertia: 0.25}}
`;

studioTest(
  "the mind tells what inertia adds, and what is left when every option is dropped",
  async ({ page, project }) => {
    await button(page, "Step one tick").click();
    await ranks(page, ["nap 0.500"]);
    await shows(page.locator(".facts"), ["priority 0.4 · × 1.25 for inertia"]);
    await field(page, "sleepy").click();
    await shows(page.locator(".ranking .hint"), /leaves the default action, stare\.$/);

    project.replace("cat.yaml", "priority: 0.4,", "priority: 0.4, rescore: false,");
    await button(page, "Restart").click();
    await button(page, "Step one tick").click();
    await shows(page.locator(".facts"), /scored when it started/);
  },
  { "cat.yaml": CAT },
);

studioTest("the graph joins goals and actions to their variables", async ({ page }) => {
  await button(page, "Graph").click();
  await field(page, "Agent type").selectOption("worker");
  await shows(page.locator(".node.goal"), ["stock_up"]);
  assert.equal(await page.locator(".edges .needs").count(), 3);
  assert.equal(await page.locator(".edges .writes").count(), 2);

  await button(page, "variable has_axe").click();
  await shows(page.locator(".details"), /Written by take_axe In the conditions of chop/i);
  await shows(page.locator(".node.variable.dimmed"), /^(wood \| axe_in_shed|axe_in_shed \| wood)$/);
  await button(page, "goal stock_up").click();
  await shows(page.locator(".details"), /Winter is near\. Wants wood >= 2/i);

  await field(page, "Agent type").selectOption("guard");
  await button(page, "Step one tick").click();
  await shows(page.locator(".node.running"), /^shoot/);
});

const FAVOUR = `
variables: {wood: {type: int, min: 0}, across: bool}
actions:
  give: {on_request: true, effects: asker.wood += 1, do: {wait: 5}}
  ask: {request: give}
  ford: {learn: {max: 3}, effects: across = true, do: {wait: 0 / wood}}
goals:
  stock: {conditions: wood >= 1}
  cross: {conditions: across}
agents:
  builder: {actions: ask, goals: stock}
  friend: {actions: give}
  wader: {actions: ford, goals: cross}
scenarios:
  site:
    spawn: [{name: ana, agent: builder}, {name: bo, agent: friend}, {name: cy, agent: wader}]
`;

studioTest(
  "requests between agents and learned costs are listed",
  async ({ page }) => {
    await choose(page, "bo");
    await shows(page.locator(".who h2"), ["bo"]);
    await page.keyboard.press("n");
    await page.getByRole("button", { name: /^Team/ }).click();
    await shows(page.locator(".lower li"), ["give(ana) ana asks bo accepted"]);
    await page.locator(".lower li").getByRole("button", { name: "ana" }).click();
    await shows(page.locator(".who h2"), ["ana"]);
    await choose(page, "bo");
    await shows(page.getByRole("list", { name: "Events" }), /accepted give/);
    await choose(page, "cy");
    await page.getByRole("button", { name: /^Learned/ }).click();
    await shows(page.locator(".lower li"), /^ford × [12]/);
  },
  { "favour.yaml": FAVOUR },
);

const MANY = Array.from({ length: 60 }, (_, index) => `act${index}`);
const BUSY = `
variables: {toll: float, ${MANY.map((name) => `${name}_done: bool`).join(", ")}}
actions:
${MANY.map((name) => `  ${name}: {effects: ${name}_done = true, cost: toll}`).join("\n")}
agents: {bee: {actions: [${MANY.join(", ")}]}}
`;

studioTest(
  "a large graph is searched and zoomed, and each action keeps a colour of its own",
  async ({ page, project }) => {
    const isInSight = async (/** @type {string} */ name) => {
      const [node, graph] = [button(page, name), page.locator(".graph")];
      const [{ y }, top, bottom] = await Promise.all([
        within(node),
        within(graph, 0, 0),
        within(graph, 0, 1),
      ]);
      return top.y < y && y < bottom.y;
    };
    const inks = () =>
      page
        .locator(".node.action .mark")
        .evaluateAll((marks) => marks.map((mark) => getComputedStyle(mark).color));
    await button(page, "Graph").click();
    await button(page, "action act59").waitFor();
    assert.ok(!(await isInSight("action act59")));
    await enter(page, "Find a name", "act59");
    await eventually(async () => assert.ok(await isInSight("action act59")));
    await button(page, "Fit everything").click();
    await eventually(async () => assert.ok(await isInSight("action act0")));
    await enter(page, "Find a name", "toll");
    await shows(page.locator(".details"), /Also read by act0 in cost/i);

    const before = await inks();
    assert.equal(new Set(before).size, MANY.length);
    project.replace("bee.yaml", "[act0, ", "[");
    await button(page, "action act0").waitFor({ state: "detached" });
    await page.reload();
    await eventually(async () => assert.deepEqual(await inks(), before.slice(1)));
  },
  { "bee.yaml": BUSY },
);

studioTest(
  "a variable is found before its rate, and the whole graph fits a small window",
  async ({ page }) => {
    await page.setViewportSize({ width: 1024, height: 640 });
    await button(page, "Graph").click();
    await enter(page, "Find a name", "soundness");
    await shows(page.locator(".details"), /^soundness variable .*the sensor ruins of target/);
    await shows(page.locator(".node .name", { hasText: "soundness" }), [
      "rate of soundness",
      "soundness",
    ]);

    await page.keyboard.press("l");
    await button(page, "Fit everything").click();
    await eventually(async () => {
      const corner = await within(page.locator(".graph"), 1, 1);
      for (const node of await page.locator(".node.action").all()) {
        const { x, y } = await within(node, 1, 1);
        assert.ok(x <= corner.x && y <= corner.y);
      }
    });
  },
  "defs/colony",
  ["--scenario", "hamlet"],
);

const TANK = {
  "tank.yaml": `
variables: {shells: {type: int, default: 1}, mines: int}
actions:
  aim: {do: {wait: 5}}
  fire: {requires: [shells > 0], effects: [shells -= 1], do: {run: aim}}
  lay_mine: {requires: [mines > 0]}
  gun: {channels: [turret], options: [lay_mine, fire]}
  drive: {do: {wait: 9}}
agents: {tank: {actions: [drive, gun]}}
entities: {t: {agent: tank}}
`,
};

studioTest(
  "a nested agent shows its stack, the options of its groups and what runs what",
  async ({ page }) => {
    await choose(page, "t");
    await page.keyboard.press("n");
    const rows = page.getByRole("list", { name: "Running" }).getByRole("listitem");
    await shows(rows, ["drive main", "gun turret", "fire", "aim"]);
    await shows(page.getByRole("list", { name: "Options of gun" }), /fire.*lay_mine.*mines > 0/);
    await page.getByRole("navigation", { name: "Views" }).getByText("Graph").click();
    await eventually(async () => assert.equal(await page.locator("path.options").count(), 2));
    assert.equal(await page.locator("path.runs").count(), 1);
  },
  TANK,
);
