// The page of a game that links the studio: the example, without a window.
import assert from "node:assert/strict";
import * as path from "node:path";
import { test } from "node:test";
import { BUILD, Project, serve, stop, visit } from "./studio.js";
import { browser, button, enter, eventually, field, shows } from "./support.js";

test("a game is watched, paused, stepped and tuned", async (context) => {
  const project = new Project("examples/play/defs");
  const game = path.join(BUILD, "examples", "play", "play");
  const { server, address } = await serve(game, [project.folder, "--studio"], {
    SDL_VIDEODRIVER: "dummy",
  });
  context.after(() => stop(server).finally(() => project.remove()));
  const { page, faults } = await visit(browser, address);

  await shows(page.locator(".brand .chip"), ["attached to a game"]);
  assert.equal(await button(page, "Restart").count(), 0);
  await page.locator(".event").first().waitFor();

  const clock = page.getByRole("timer");
  await button(page, "Pause").click();
  await button(page, "Play").waitFor();
  const paused = await clock.innerText();
  await button(page, "Step one tick").click();
  await eventually(async () => assert.notEqual(await clock.innerText(), paused));

  await button(page, "Curves").click();
  await field(page, "Agent type").selectOption("shooter");
  await page.locator(".tunables").getByRole("button", { name: /chase/ }).click();
  await shows(page.locator(".editor h2"), ["chase"]);
  const original = project.read("shooters.yaml");
  await enter(page, "Priority", "0.75");
  await page.keyboard.press("Control+s");
  const expected = original.replace("priority: 0.5", "priority: 0.75");
  await eventually(() => assert.equal(project.read("shooters.yaml"), expected));
  assert.deepEqual(faults, []);
});
