// Reloads and snapshots.
import { file, holds, run, same, settle, test, throws } from "../harness.js";
import { SINGER, stage } from "./callbacks.js";

const CAMP = file("tests/web/camp.yaml");

test("a reload keeps entities, and tells what changed", async ({ deem, runtime }) => {
  const text = (/** @type {number} */ most) => `variables: {gold: {type: int, max: ${most}}}`;
  /** @type {unknown[]} */
  const logged = [];
  const model = await deem.load(text(9), { log: (...args) => logged.push(args) });
  const world = model.createWorld();
  const chest = world.spawn({ state: { gold: 8 } });
  const next = await deem.load(text(5));
  const clamped = world.reload(next).find(({ kind }) => kind === "clamped");
  same(
    [clamped?.section, clamped?.name, clamped?.count, chest.get("gold")],
    ["variables", "gold", 1, 5],
  );
  same(logged, [[clamped?.message, "warning"]]);
  holds(world.model === next);
  const foreign = await runtime.load(await deem.pack(text(1)));
  throws(() => world.reload(foreign), "TypeError", /same entry/);
  world.free();
});

test("a running generator goes on through a reload, and new calls are the new model's", async ({
  deem,
}) => {
  /** @type {string[]} */
  const sung = [];
  const voice = (/** @type {string} */ name) =>
    function* () {
      yield;
      sung.push(name);
    };
  const [world] = await stage(deem, voice("old"));
  run(world, 1);
  const old = world.model;
  world.reload(await deem.load(SINGER, { handlers: { sing: voice("new") } }));
  old.free();
  world.spawn({ agent: "singer" });
  run(world, 2);
  same(sung, ["old", "new"]);
  world.free();
});

test("a restored world goes on bit for bit, with the entities that it had", async ({ deem }) => {
  const world = (await deem.load(CAMP)).createWorld({ scenario: "night", seed: 2n ** 63n });
  const rock = world.spawn({ data: "rock" });
  run(world, 1);
  const saved = world.save();
  const story = [run(world, 6), world.hash()];
  rock.despawn();
  run(world, 3);
  const later = Array.from({ length: 3 }, () => world.spawn({ data: "later" }));
  same(world.restore(saved), []);
  same([run(world, 6), world.hash()], story);
  holds(world.entities()[1] === rock && rock.exists);
  const newest = Array.from({ length: 3 }, () => world.spawn());
  same(
    [newest.map(({ data }) => data), later.map(({ exists }) => exists)],
    [
      [undefined, undefined, undefined],
      [false, false, false],
    ],
  );
  throws(() => later[2].get("coins"), "stale");
  throws(() => world.restore(saved.slice(0, -1)), "snapshot");
  throws(() => world.restore(/** @type {any} */ ("save")), "TypeError");
  world.free();
});

test("a restored call keeps its state, and an async one begins anew", async ({ deem }) => {
  let starts = 0;
  const [world] = await stage(deem, {
    state: 1,
    run: ({ state }) => (++state[0] < 3 ? "running" : new Promise(() => starts++)),
  });
  run(world, 3);
  const saved = world.save();
  run(world, 2);
  const hash = world.hash();
  world.restore(saved);
  await settle();
  same([run(world, 2), starts], [[], 2]);
  world.restore(saved);
  const [other] = await stage(deem, {
    state: 1,
    run: ({ state }) => state[0] === 3 && new Promise(() => {}),
  });
  other.restore(saved);
  same([run(other, 2), other.hash()], [[], hash]);
  world.free();
  other.free();
});

test("an entity's id is saved with it", async ({ deem }) => {
  const model = await deem.load(CAMP);
  const [here, there] = [model.createWorld({ scenario: "night" }), model.createWorld()];
  here.spawn({ id: Number.MAX_SAFE_INTEGER });
  here.spawn().id = 7;
  there.restore(here.save());
  same(
    there.entities().map(({ id }) => id),
    [null, Number.MAX_SAFE_INTEGER, 7],
  );
  for (const id of [0, -1, 1.5, 2 ** 53]) throws(() => here.spawn({ id }), "RangeError", /`id`/);
  here.free();
  there.free();
});

test("an agent moves to another world", async ({ deem }) => {
  const model = await deem.load(CAMP);
  const [here, there] = [model.createWorld({ scenario: "night" }), model.createWorld()];
  const ann = there.restoreAgent(here.entities()[0].save());
  same([ann.type, ann.get("hunger"), ann.world === there], ["camper", 80, true]);
  throws(() => here.entities()[0].set("friend", ann), "stale", /another world/);
  here.free();
  there.free();
});
