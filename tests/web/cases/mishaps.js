// Each of these is a JavaScript error, after which the rest works on.
/** @import { World } from "deem" */
/** @import { Entries } from "../harness.js" */
import { file, holds, rejects, run, same, settle, test, throws } from "../harness.js";
import { SINGER, stage } from "./callbacks.js";

const CAMP = file("tests/web/camp.yaml");

/** A world runs before and after the mishap as it does without. @param {string} title @param {(deem: Entries["deem"]) => Promise<void>} body */
function mishap(title, body) {
  test(title, async ({ deem }) => {
    const model = await deem.load(CAMP);
    const [witness, twin] = [0, 1].map(() => model.createWorld({ scenario: "night" }));
    run(twin, 8);
    run(witness, 2);
    await body(deem);
    run(witness, 6);
    same(witness.hash(), twin.hash());
    witness.free();
    twin.free();
  });
}

/** Every getter and method of an object's class. @param {any} object @param {string[]} names */
function allThrowFreed(object, names) {
  for (const name of names) throws(() => object[name]("hunger", () => {}), "freed");
}

mishap("what was freed cannot be used, though its memory is used again", async (deem) => {
  const model = await deem.load(CAMP);
  const world = model.createWorld({ scenario: "night" });
  const [ann] = world.entities();
  world.free();
  world.free();
  const next = model.createWorld({ scenario: "night" });
  allThrowFreed(world, [
    "tick",
    "time",
    "events",
    "stats",
    "model",
    "find",
    "entities",
    "get",
    "set",
    "keys",
    "read",
    "write",
    "save",
    "hash",
    "setLevel",
    "sampleMap",
  ]);
  throws(() => world.spawn(), "freed");
  throws(() => world.on("start", () => {}), "freed");
  allThrowFreed(ann, [
    "get",
    "set",
    "keys",
    "position",
    "name",
    "tags",
    "activity",
    "decide",
    "plan",
    "inspect",
    "command",
    "despawn",
    "save",
  ]);
  same([ann.exists, `${ann}`], [false, "(gone)"]);
  throws(() => next.read("hunger", [ann]), "stale");
  model.free();
  model.free();
  throws(() => model.createWorld(), "freed", /model/);
  throws(() => model.definitions, "freed");
  throws(() => next.reload(model), "freed");
  same(run(next, 1), ["start eat"]);
  next.free();
});

mishap("a world keeps the functions of a model that was freed", async (deem) => {
  const [world] = await stage(deem, () => true);
  world.model.free();
  same(run(world, 1), ["start perform", "stop perform succeeded"]);
  world.free();
});

mishap("what a handler throws comes out of the tick, and its step fails", async (deem) => {
  const error = new SyntaxError("off key");
  let stops = 0;
  const sing = () => {
    throw error;
  };
  /** @type {import("deem").TypedHandler["run"][]} */
  const kinds = [
    sing,
    function* () {
      yield sing();
    },
    async () => sing(),
  ];
  for (const kind of kinds) {
    const [world] = await stage(deem, { run: kind, stop: () => stops++ });
    if (kind === kinds[2]) run(world, 1);
    await settle();
    holds(throws(() => world.tick(0.25), "SyntaxError") === error);
    same([world.events.at(-1)?.reason, run(world, 2)], ["failed", []]);
    world.free();
  }
  same(stops, 3);
});

mishap("many rejections are one error, from the next tick or else from `free`", async (deem) => {
  const [world] = await stage(deem, async ({ agent }) => Promise.reject(new URIError(`${agent}`)));
  world.spawn({ agent: "singer" });
  run(world, 1);
  await settle();
  throws(() => world.tick(0.25), "URIError", /sue/);
  world.spawn({ agent: "singer", name: "ben" });
  run(world, 1);
  await settle();
  throws(() => world.free(), "URIError", /ben/);
  throws(() => world.time, "freed");
});

mishap("an async handler that outlives its agent or its world ends quietly", async (deem) => {
  /** @type {string[]} */
  const codes = [];
  const [world, sue] = await stage(deem, async ({ agent }) => {
    await null;
    try {
      agent.position = [1, 0, 0];
    } catch (error) {
      if (error instanceof deem.DeemError) codes.push(error.code);
      throw error;
    }
  });
  run(world, 1);
  sue.despawn();
  await settle();
  world.spawn({ agent: "singer" });
  run(world, 1);
  world.free();
  await settle();
  same(codes, ["stale", "freed"]);
});

mishap(
  "what `stop` throws comes out of the call that caused it, and the world is still freed",
  async (deem) => {
    const [world] = await stage(deem, { run: () => "running", stop: () => JSON.parse("{") });
    run(world, 1);
    throws(() => world.free(), "SyntaxError");
    throws(() => world.time, "freed");
  },
);

mishap("a method that throws, or gives the wrong thing, is told of", async (deem) => {
  /** @type {() => any} */
  let answer = () => JSON.parse("{");
  const project =
    "methods: {heat: {returns: float}}\nactions: {a: {priority: heat()}}\nagents: {b: {actions: [a]}}";
  const world = (await deem.load(project, { methods: { heat: () => answer() } })).createWorld();
  const agent = world.spawn({ agent: "b" });
  throws(() => world.tick(1), "SyntaxError");
  for (const wrong of [undefined, "1", Promise.resolve(1)]) {
    answer = () => wrong;
    throws(() => agent.decide(), "TypeError", /`heat` must give a value of type float/);
  }
  answer = () => world.spawn();
  throws(() => agent.decide(), "busy");
  answer = () => answer();
  throws(() => agent.decide(), "InternalError" in globalThis ? "InternalError" : "RangeError");
  answer = () => 0.5;
  same(agent.decide().pick?.score, 0.5);
  world.free();
});

mishap("a world cannot be freed, ticked or restored from inside its own tick", async (deem) => {
  /** @type {((world: World) => unknown)[]} */
  const misdeeds = [
    (world) => world.free(),
    (world) => world.tick(1),
    (world) => world.save(),
    (world) => world.reload(world.model),
  ];
  for (const misdeed of misdeeds) {
    const [world] = await stage(deem, (call) => misdeed(call.world));
    throws(() => world.tick(0.25), "busy");
    same(world.time, 0.25);
    world.free();
  }
});

mishap("one world's error is not another's, even inside its tick", async (deem) => {
  const [inner] = await stage(deem, () => JSON.parse("{"));
  const [outer] = await stage(deem, () => void throws(() => inner.tick(1), "SyntaxError"));
  same(run(outer, 1), ["start perform", "stop perform succeeded"]);
  inner.free();
  outer.free();
});

mishap("a listener may throw or free the world, and the others still hear", async (deem) => {
  const [world] = await stage(deem, () => true);
  let heard = 0;
  world.on("start", () => JSON.parse("{"));
  world.on("start", () => heard++);
  world.on("stop", () => world.free());
  throws(() => world.tick(1), "SyntaxError");
  same(heard, 1);
  throws(() => world.time, "freed");
});

mishap("a world keeps its first log, which cannot free it either", async (deem) => {
  const text = (/** @type {number} */ most) => `variables: {gold: {type: int, max: ${most}}}`;
  const first = await deem.load(text(9), { log: () => world.free() });
  /** @type {World} */
  const world = first.createWorld();
  const chest = world.spawn({ state: { gold: 8 } });
  world.reload(await deem.load(text(8)));
  first.free();
  const last = await deem.load(text(7));
  throws(() => world.reload(last), "busy");
  same(chest.get("gold"), 7);
  world.free();
});

mishap("a world stops at its model's limit on memory", async (deem) => {
  const model = await deem.load(CAMP, { memoryLimit: 2 << 20, log() {} });
  const counts = [0, 1].map(() => {
    const world = model.createWorld();
    throws(() => {
      for (;;) world.spawn({ agent: "camper" });
    }, "memory");
    const count = world.entities().length;
    world.free();
    return count;
  });
  holds(counts[0] > 100 && counts[1] === counts[0]);
});

mishap("a load that runs out of memory anywhere says so", async (deem) => {
  for (let memoryLimit = 0; ; memoryLimit += 4096) {
    const loading = deem.load(SINGER, { memoryLimit, handlers: { sing() {} } });
    if (await loading.catch(() => undefined)) return holds(memoryLimit > 8192);
    await rejects(loading, "memory");
  }
});

mishap("a game that runs out of memory anywhere says so, and can be freed", async (deem) => {
  /** @type {import("deem").Handler} */
  const sing = { state: 100, run: () => "running" };
  for (let memoryLimit = 1 << 15, isDone = false; !isDone; memoryLimit += 1 << 13) {
    /** @type {World | undefined} */
    let world;
    try {
      world = (
        await deem.load(SINGER, { memoryLimit, handlers: { sing }, log() {} })
      ).createWorld();
      for (let i = 0; i < 20; i++) world.spawn({ agent: "singer" });
      run(world, 2);
      world.restore(world.save());
      world.reload(world.model);
      same(world.entities()[20].decide().options.length, 1);
      isDone = true;
    } catch (error) {
      same(error instanceof deem.DeemError ? error.code : `${error}`, "memory");
    }
    world?.free();
  }
});

mishap("the module's own memory runs out", async (deem) => {
  const model = await deem.load(CAMP);
  /** @type {World[]} */
  const worlds = [];
  throws(() => {
    for (;;) worlds.push(model.createWorld({ capacity: 16e6 }));
  }, "memory");
  for (const world of worlds) world.free();
  model.createWorld({ capacity: 1000 }).free();
});
