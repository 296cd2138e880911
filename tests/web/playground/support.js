// What the tests of the playground and the game share.
/** @import { FrameLocator, Page } from "../../studio/node_modules/playwright-core/index.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { browser, eventually } from "../../studio/e2e/support.js";
import { visit } from "./site.js";

export { drag, eventually, shows, within } from "../../studio/e2e/support.js";

/**
 * A test on a visit of its own, which also fails for any fault of the page.
 * @param {string} title @param {(site: Awaited<ReturnType<typeof visit>>) => Promise<void>} body
 * @param {Parameters<typeof visit>[1]} [name]
 */
export function siteTest(title, body, name = "playground") {
  test(title, async () => {
    const site = await visit(browser, name);
    try {
      await body(site);
    } finally {
      await site.close();
      assert.deepEqual([...new Set(site.faults)], []);
    }
  });
}

/** @param {Page | FrameLocator} page @param {string} name */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** @param {Page} page */
export function verdict(page) {
  return page.locator(".verdict");
}

/** The lines that the editor has drawn. @param {Page} page */
export function lines(page) {
  return page.locator(".cm-line");
}

/** @param {Page} page @param {string} text */
export async function retype(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** Waits until the studio's clock has moved. @param {FrameLocator} studio */
export async function moves(studio) {
  const clock = studio.getByRole("timer");
  const before = await clock.innerText();
  await eventually(async () => assert.notEqual(await clock.innerText(), before));
}

/** The end of a link, made as docs/playground.md says. @param {unknown} data */
export function hashOf(data) {
  return `#project=${gzipSync(JSON.stringify(data)).toString("base64url")}`;
}

/** @param {Page} page @param {string} hash */
export function follow(page, hash) {
  return page.evaluate((text) => void (location.hash = text), hash);
}

/** Waits for a message, and closes it. @param {Page} page @param {RegExp} text */
export async function isTold(page, text) {
  await eventually(async () => assert.match(await page.getByRole("dialog").innerText(), text));
  await button(page, "OK").click();
}

/** Its scores stand still, so that a test can read them. */
export const CAT = `constants:
  sleepiness: 0.25
variables:
  hunger: {type: float, default: 50}
actions:
  eat:
    considerations: [hungry]
    do: [wait: 100]
  nap: {priority: sleepiness, do: [wait: 100]}
considerations:
  hungry: {input: hunger, bookends: [0, 100], curve: [[0, 0], [1, 1]]}
agents:
  cat: {actions: [eat, nap], inertia: 0}
`;

/** Waits for the chosen agent's options, as in "nap 0.250". @param {Page | FrameLocator} studio @param {string} expected */
export function ranks(studio, expected) {
  const parts = studio
    .getByRole("list", { name: "Ranking" })
    .locator(".summary :is(.phrase, .score)");
  return eventually(async () => assert.equal((await parts.allInnerTexts()).join(" "), expected));
}
