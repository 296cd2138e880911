// The package's entry "deem/studio", as a game's own code meets it.
/** @typedef {typeof import("../../../src/bindings/web/package/studio_types.js")} Deem */
import assert from "node:assert/strict";
import { button, CAT, ranks, shows, siteTest } from "./support.js";

siteTest(
  "a studio opens a window, reloads texts, refuses wrong calls and is freed",
  async ({ page, address }) => {
    await shows(page.locator("#score"), /loose/);
    await button(page, "Studio").click();
    const opening = page.waitForEvent("popup");
    const game = await page.evaluateHandle(
      async ([entry, project]) => {
        /** @type {Deem} */
        const deem = await import(entry);
        const world = (await deem.load(project)).createWorld();
        const cat = world.spawn({ agent: "cat" });
        return { deem, world, cat, studio: await deem.attachStudio(world, { project }) };
      },
      [`${address}deem/studio.js`, CAT],
    );
    const popup = await opening;
    await game.evaluate(({ world }) => world.tick(0.1));
    await ranks(popup, "eat 0.500 nap 0.250");

    const reloads = await game.evaluate(
      async ({ studio, world }, texts) => {
        const results = [await studio.reload(texts[0]), await studio.reload(texts[1])];
        const other = world.model.createWorld();
        return [...results, other.spawn({ agent: "cat" }).decide().pick?.name];
      },
      [CAT.replace("0.25", "0.75"), "agents: ["],
    );
    assert.deepEqual(reloads, [true, false, "nap"]);
    await shows(popup.getByRole("alert"), /The project has 1 error/);

    const closing = popup.waitForEvent("close");
    const errors = await game.evaluate(async ({ deem, world, studio, cat }, entry) => {
      /** @param {() => unknown} call */
      const errorOf = (call) => Promise.resolve().then(call).then(String, String);
      const foreign = (await (await import(entry)).load("agents: {a: {}}")).createWorld();
      const frame = /** @type {any} */ (document.body);
      return [
        await errorOf(() => deem.attachStudio(foreign)),
        await errorOf(() => deem.attachStudio(world, { frame })),
        await errorOf(() => studio.reload({ "../a.yaml": "" })),
        await errorOf(() => (studio.free(), world.tick(1), cat.activity?.action)),
        await errorOf(() => studio.pace(1)),
      ];
    }, `${address}deem/index.js`);
    assert.deepEqual(errors, [
      'TypeError: expected a world from the `load` of "deem/studio", not an object',
      "TypeError: `frame` must be an iframe, not an object",
      "TypeError: `../a.yaml` leads out of the project",
      "nap",
      "DeemError: the studio has been freed",
    ]);
    await closing;
  },
  "game",
);
