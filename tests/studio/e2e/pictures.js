// Takes the pictures of docs/studio.md: pictures.js FOLDER [NAME...].
/** @import { Page } from "playwright-core" */
/** @import { Project } from "./studio.js" */
import * as path from "node:path";
import { launchBrowser, openStudio } from "./studio.js";

const TICK = 0.02;

/**
 * @typedef {object} Picture
 * @property {string} project
 * @property {string} scenario
 * @property {number} seconds
 * @property {string} agent
 * @property {"light" | "dark"} theme
 * @property {(page: Page, project: Project) => Promise<void>} pose
 */

/** @type {Record<string, Picture>} */
const PICTURES = {
  map: {
    project: "defs/squad",
    scenario: "outpost",
    seconds: 50,
    agent: "bo",
    theme: "dark",
    async pose(page) {
      await page.getByRole("button", { name: "Show less time" }).click();
      await page.locator(".summary", { hasText: "take_cover" }).first().click();
      await page.getByRole("application").hover({ position: { x: 470, y: 170 } });
      await page.mouse.wheel(0, -110);
    },
  },
  level: {
    project: "defs/guard",
    scenario: "caught_inside",
    seconds: 10.4,
    agent: "osric",
    theme: "light",
    async pose(page) {
      await page.getByRole("button", { name: "Timeline" }).click();
      await page.getByRole("application").hover({ position: { x: 570, y: 350 } });
      await page.mouse.wheel(0, -370);
    },
  },
  curves: {
    project: "defs/shooter",
    scenario: "field",
    seconds: 0.5,
    agent: "sam",
    theme: "light",
    async pose(page) {
      await page.locator(".reading", { hasText: "target_is_close" }).click();
      await settle(page);
      const plot = await page.locator(".axes rect").boundingBox();
      if (plot) await page.mouse.dblclick(plot.x + 0.52 * plot.width, plot.y + 0.55 * plot.height);
      await page.getByRole("button", { name: "Save 1" }).waitFor();
      await page.getByRole("button", { name: "Flat" }).click();
      await page.locator(".summary", { hasText: "far" }).click();
    },
  },
  timeline: {
    project: "defs/village",
    scenario: "day",
    seconds: 60,
    agent: "wanda",
    theme: "light",
    async pose(page) {
      await page.locator(".event.starts").nth(2).click();
      await page.locator(".mind .past").waitFor();
    },
  },
  cost: {
    project: "defs/colony",
    scenario: "town",
    seconds: 0.1,
    agent: "colonist#700",
    theme: "light",
    async pose(page) {
      await page.getByRole("button", { name: "Cost", exact: true }).click();
      await page.getByRole("table", { name: "Memory by part" }).waitFor();
      await page.getByRole("button", { name: "Play", exact: true }).click();
      await page.getByText(/^Over \d{3}/).waitFor();
      await page.getByRole("button", { name: "Pause", exact: true }).click();
    },
  },
  channels: {
    project: "defs/guard",
    scenario: "break_in",
    seconds: 40,
    agent: "osric",
    theme: "light",
    async pose(page) {
      await page.getByRole("button", { name: "Show more time" }).click();
    },
  },
  nesting: {
    project: "defs/guard",
    scenario: "break_in",
    seconds: 2,
    agent: "osric",
    theme: "light",
    async pose(page) {
      await page.keyboard.press("l");
      await page.keyboard.press("3");
    },
  },
  graph: {
    project: "defs/village",
    scenario: "day",
    seconds: 20,
    agent: "cleo",
    theme: "dark",
    async pose(page) {
      await page.keyboard.press("l");
      await page.keyboard.press("3");
      await page.getByRole("button", { name: /^action watch_movies/ }).click();
    },
  },
  tables: {
    project: "defs/crafting_town",
    scenario: "workday",
    seconds: 2,
    agent: "baker_1",
    theme: "light",
    async pose(page) {
      await page.keyboard.press("l");
      await page.keyboard.press("5");
      await page.getByRole("button", { name: "recipes", exact: true }).click();
      await page.getByRole("table", { name: "recipes" }).waitFor();
    },
  },
  questions: {
    project: "defs/shooter",
    scenario: "field",
    seconds: 0.5,
    agent: "sam",
    theme: "light",
    async pose(page) {
      await page.locator(".reading", { hasText: "target_is_close" }).first().click();
      await page.getByRole("button", { name: "Who wins where" }).click();
      await page.getByLabel("Across").selectOption("position.x");
      await page.getByLabel("Up", { exact: true }).selectOption("position.z");
      await page.locator(".winners", { hasText: "roam" }).waitFor();
    },
  },
  checks: {
    project: "defs/shooter",
    scenario: "field",
    seconds: 0,
    agent: "sam",
    theme: "light",
    async pose(page, project) {
      await page.keyboard.press("l");
      await page.keyboard.press("4");
      project.replace("shooter.yaml", "ammo > 0", "ammo > 4");
      await page.locator(".result.failed").first().waitFor();
      await page.getByText("checking…").first().waitFor({ state: "detached" });
    },
  },
};

/** Steps, as playing would end at another time on each machine. @param {string} address @param {number} seconds */
async function advance(address, seconds) {
  const url = address.replace("/?", "/api/world?");
  const headers = { "Content-Type": "application/json" };
  const step = { method: "POST", headers, body: JSON.stringify({ command: "step" }) };
  for (let tick = 0; tick < Math.round(seconds / TICK); tick++)
    await (await fetch(url, step)).text();
}

/** Waits until the page has asked for everything again. @param {Page} page */
async function settle(page) {
  for (const part of ["frame", "mind", "timeline", "mind"]) {
    await page.waitForResponse(`**/api/${part}?*`);
  }
}

const [folder, ...names] = process.argv.slice(2);
const browser = await launchBrowser();
try {
  for (const name of names.length > 0 ? names : Object.keys(PICTURES)) {
    const { project: source, scenario, seconds, agent, theme, pose } = PICTURES[name];
    const options = { colorScheme: theme, viewport: { width: 1440, height: 860 } };
    const { page, project, address, close } = await openStudio(
      browser,
      source,
      ["--scenario", scenario],
      options,
    );
    try {
      // Drawing every step would take far longer than the steps.
      await page.goto("about:blank");
      await advance(address, seconds);
      await page.goto(`${address}#entity=${agent}`);
      await settle(page);
      await pose(page, project);
      await page.keyboard.press("Escape");
      await page.mouse.move(0, 0);
      await settle(page);
      await page.screenshot({ path: path.join(folder, `${name}.png`) });
    } finally {
      await close();
    }
  }
} finally {
  await browser.close();
}
