// What the tests share: one browser for a file, and ways to read and work the page.
/** @import { Browser, Locator, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { launchBrowser, openStudio, PATIENCE } from "./studio.js";

export const YARD = "tests/studio/e2e/yard";
const POLL = 25;

/** @type {Browser} */
export const browser = await launchBrowser();
after(() => browser.close());

/**
 * A test with a studio of its own, which also fails for any fault of the page.
 * @param {string} title
 * @param {(studio: Awaited<ReturnType<typeof openStudio>>) => Promise<void>} body
 * @param {Parameters<typeof openStudio>[1]} [source]
 * @param {string[]} [args]
 */
export function studioTest(title, body, source = YARD, args = []) {
  test(title, async () => {
    const studio = await openStudio(browser, source, args);
    try {
      await body(studio);
    } finally {
      await studio.close();
      assert.deepEqual([...new Set(studio.faults)], []);
    }
  });
}

/** Tries until the assertions hold. @template T @param {() => Promise<T> | T} check */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(POLL);
    }
  }
}

/** Waits until the matches have these texts, whatever their spacing. @param {Locator} locator @param {string[] | RegExp} expected A pattern is for all of them, joined by " | ". */
export function shows(locator, expected) {
  return eventually(async () => {
    const texts = (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
    if (expected instanceof RegExp) assert.match(texts.join(" | "), expected);
    else assert.deepEqual(texts, expected);
  });
}

/** Waits for the options that are not dropped, as in "rest 0.300". @param {Page} page @param {string[]} expected */
export function ranks(page, expected) {
  const rows = page.getByRole("list", { name: "Ranking" }).locator(".summary");
  return eventually(async () => {
    const texts = await rows.locator(".phrase, .score").allInnerTexts();
    assert.equal(texts.join(" "), expected.join(" "));
  });
}

/** @param {Locator} input @param {string} expected */
export function holds(input, expected) {
  return eventually(async () => assert.equal(await input.inputValue(), expected));
}

/** @param {Page} page @param {string} name */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** @param {Page} page @param {string} name */
export function field(page, name) {
  return page.getByLabel(name, { exact: true }).and(page.locator("input, select, output"));
}

/** @param {Page} page @param {string} name @param {string} text */
export async function enter(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
  await field(page, name).blur();
}

/** @param {Page} page @param {string} label */
export async function choose(page, label) {
  await page.getByRole("listbox").getByText(label, { exact: true }).click();
}

/** @typedef {{x: number, y: number}} Pixel */

/** @param {Locator} locator @param {number} [across] @param {number} [down] Fractions of its box. @returns {Promise<Pixel>} */
export async function within(locator, across = 0.5, down = 0.5) {
  const box = await locator.boundingBox();
  assert.ok(box);
  return { x: box.x + box.width * across, y: box.y + box.height * down };
}

/** Where the map draws a point of the ground. @param {Page} page @param {number} x @param {number} z @returns {Promise<Pixel>} */
export async function onMap(page, x, z) {
  const corner = await within(page.getByRole("application"), 0, 0);
  const [left, top] = await page.evaluate(
    async (point) => {
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      const { camera } = await import(point.module);
      return [camera.left(point.x), camera.top(point.z)];
    },
    { module: "/map/camera.js", x, z },
  );
  return { x: corner.x + left, y: corner.y + top };
}

/** The red, green and blue that the map has at a point of the ground. @param {Page} page @param {number} x @param {number} z */
export async function colorOnMap(page, x, z) {
  return page.getByRole("application").evaluate(
    (canvas, pixel) => {
      const { left, top } = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy?.drawImage(
        /** @type {HTMLCanvasElement} */ (canvas),
        Math.round(left - pixel.x),
        Math.round(top - pixel.y),
      );
      return [...(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
    },
    await onMap(page, x, z),
  );
}

/** @param {Page} page @param {Pixel} from @param {Pixel} to */
export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** Runs the world until the chosen agent starts an action. @param {Page} page @param {string} action */
export async function runUntil(page, action) {
  await button(page, `Pause when ${action} starts`).click();
  await button(page, `Pause when ${action} starts`)
    .and(page.locator("[aria-pressed=true]"))
    .waitFor();
  await button(page, "Play").click();
  await shows(page.locator(".doing"), new RegExp(action));
  await button(page, "Play").waitFor();
}
