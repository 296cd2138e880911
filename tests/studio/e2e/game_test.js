// The page of a game that links the studio: the example, without a window.
/** @import { ChildProcess } from "node:child_process" */
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import * as path from "node:path";
import { test } from "node:test";
import { BUILD, Project, serve, stop, visit } from "./studio.js";
import { browser, button, enter, eventually, field, holds, shows } from "./support.js";

/**
 * @param {string} title
 * @param {(game: {page: Page, project: Project, server: ChildProcess}) => Promise<void>} body
 */
function gameTest(title, body) {
  test(title, async (context) => {
    const project = new Project("examples/play/defs");
    const game = path.join(BUILD, "examples", "play", "play");
    const { server, address } = await serve(game, [project.folder, "--studio"], {
      SDL_VIDEODRIVER: "dummy",
    });
    context.after(() => stop(server).finally(() => project.remove()));
    const { page, faults } = await visit(browser, address);
    try {
      await body({ page, project, server });
    } finally {
      await page.context().close();
    }
    assert.deepEqual(faults, []);
  });
}

/** Asks the game itself, and not what the page shows. @param {Page} page @param {string} route */
function ask(page, route) {
  return page.evaluate(async (url) => (await fetch(url)).json(), `/api/${route}`);
}

/** @param {Page} page @returns {Promise<number>} */
async function gameTime(page) {
  return (await ask(page, "frame")).status.time;
}

/** Waits until the game's own shooters score `chase` with this priority. @param {Page} page @param {number} priority */
function chasesAt(page, priority) {
  return eventually(async () => {
    /** @type {{ids: number[], kind: number[], kinds: {type: string}[]}} */
    const { ids, kind, kinds } = (await ask(page, "frame")).roster;
    const id = ids[kind.findIndex((index) => kinds[index].type === "shooter")];
    /** @type {{name: string, priority: number}[]} */
    const options = (await ask(page, `mind?id=${id}`)).options;
    assert.equal(options.find(({ name }) => name === "chase")?.priority, priority);
  });
}

gameTest("a game is paused, stepped and resumed", async ({ page, server }) => {
  await shows(page.locator(".brand .chip"), ["attached to a game"]);
  assert.equal(await button(page, "Restart").count(), 0);
  await page.locator(".event").first().waitFor();

  await button(page, "Pause").click();
  await button(page, "Play").waitFor();
  const paused = await gameTime(page);
  // Each answer takes a frame of the game.
  for (let frame = 0; frame < 5; frame++) assert.equal(await gameTime(page), paused);
  await button(page, "Step one tick").click();
  await eventually(async () => assert.ok((await gameTime(page)) > paused));
  const stepped = await gameTime(page);
  assert.equal(await gameTime(page), stepped);
  await button(page, "Play").click();
  await eventually(async () => assert.ok((await gameTime(page)) > stepped + 0.2));
  assert.equal(server.exitCode, null);
});

gameTest(
  "a game runs an edit, its save and undo, and another editor's",
  async ({ page, project }) => {
    const original = project.read("shooters.yaml");
    const { run } = (await ask(page, "frame")).status;
    await button(page, "Curves").click();
    await field(page, "Agent type").selectOption("shooter");
    await page.locator(".tunables").getByRole("button", { name: /chase/ }).click();
    await shows(page.locator(".editor h2"), ["chase"]);
    await enter(page, "Priority", "0.75");
    await chasesAt(page, 0.75);
    assert.equal(project.read("shooters.yaml"), original);

    await page.keyboard.press("Control+s");
    const expected = original.replace("priority: 0.5", "priority: 0.75");
    await eventually(() => assert.equal(project.read("shooters.yaml"), expected));
    await button(page, "Undo").click();
    await chasesAt(page, 0.5);
    await eventually(() => assert.equal(project.read("shooters.yaml"), original));

    project.replace("shooters.yaml", "priority: 0.5", "priority: 0.25");
    await chasesAt(page, 0.25);
    await holds(field(page, "Priority"), "0.25");

    project.replace("shooters.yaml", "priority: 0.25", "priority: nonsense");
    await shows(page.getByRole("alert"), /1 error\. shooters\.yaml/);
    const broken = await gameTime(page);
    await eventually(async () => assert.ok((await gameTime(page)) > broken));
    await chasesAt(page, 0.25);
    assert.equal((await ask(page, "frame")).status.run, run);
  },
);

gameTest("a game goes on while the page looks back", async ({ page }) => {
  const oldest = page.locator(".event.starts").last();
  const action = (await oldest.locator(".name").innerText()).replace("started ", "");
  await oldest.click();
  await page.locator(".mind .past").waitFor();
  const doing = page.locator(".doing .phrase").last();
  await shows(doing, [action]);
  const goesOn = async () => {
    const time = await gameTime(page);
    await eventually(async () => assert.ok((await gameTime(page)) > time + 0.5));
  };
  // Until the past arrives, a later decision for the same action may still show.
  await goesOn();
  const then = await page.locator(".mind .past").innerText();
  await goesOn();
  await shows(doing, [action]);
  assert.equal(await page.locator(".mind .past").innerText(), then);
  await page.keyboard.press("End");
  await page.locator(".mind .past").waitFor({ state: "detached" });
});
