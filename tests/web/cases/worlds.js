// Entities, variables, events, and what an agent has in mind.
import { file, holds, run, same, test, throws } from "../harness.js";

/** @param {string} title @param {(world: import("deem").World, ann: import("deem").Entity) => void} body */
function inCamp(title, body) {
  test(title, async ({ deem }) => {
    const world = (await deem.load(file("tests/web/camp.yaml"))).createWorld({ scenario: "night" });
    const ann = world.find("ann");
    holds(ann);
    body(world, ann);
    world.free();
  });
}

inCamp("an entity is always the same object", (world, ann) => {
  const bob = world.spawn({
    name: "böb",
    tags: ["cook", "tall"],
    position: { x: 1, y: 2, z: 3 },
    data: 7,
  });
  holds(
    world.find("böb") === bob && world.entities("cook")[1] === bob && world.entities()[0] === ann,
  );
  same(
    [bob.name, bob.type, bob.tags, bob.position, bob.data],
    ["böb", null, ["cook", "tall"], [1, 2, 3], 7],
  );
  bob.setTag("cook", false);
  same(
    [world.entities("cook"), world.entities("none"), world.find("nobody"), ann.type],
    [["ann"], [], null, "camper"],
  );
});

inCamp("a despawn's event has the entity, though another took its place", (world) => {
  const first = world.spawn({ data: "first", tags: ["prop"], position: [4, 0, 0] });
  world.tick(0);
  first.despawn();
  const later = Array.from({ length: 3 }, () => world.spawn());
  world.tick(0);
  const event = world.events.find(({ kind }) => kind === "despawn");
  holds(event?.entity === first && !later.includes(first));
  same(
    [event.tags, event.position, first.exists, later[0].exists],
    [["prop"], [4, 0, 0], false, true],
  );
  throws(() => first.get("coins"), "stale");
});

inCamp("every type of variable is read and written", (world, ann) => {
  const bob = world.spawn({ name: "bob" });
  const values = {
    hunger: 2.5,
    coins: -4,
    armed: true,
    mood: "angry",
    motto: "\uFEFF森 😀",
    friend: bob,
    holding: "log",
    position: [1, 0.5, -2],
  };
  for (const [name, value] of Object.entries(values)) {
    ann.set(name, value);
    same(ann.get(name), value);
  }
  holds(ann.get("friend") === bob);
  ann.position = /** @type {any} */ ({ x: 4, y: 5, z: 6, world: "a sprite's own" });
  same(ann.position, [4, 5, 6]);
  ann.set("friend", null);
  ann.set("hunger", 3e10);
  ann.set("coins", -0);
  world.set("alarm", true);
  same(
    [ann.get("friend"), ann.get("hunger"), ann.get("coins"), bob.get("alarm"), world.get("alarm")],
    [null, 100, 0, true, true],
  );
  ann.set("stock", "plank", 2);
  ann.set("trust", bob, 0.5);
  same(
    [ann.get("stock", "plank"), ann.get("stock", "log"), ann.keys("stock"), ann.keys("trust")],
    [2, 0, ["plank"], ["bob"]],
  );
});

inCamp("a value that does not fit is refused by name", (world, ann) => {
  throws(() => ann.set("coins", 1.5), "type", /`coins` takes a value of type int/);
  throws(() => ann.set("coins", 2 ** 31), "type");
  throws(() => ann.set("hunger", "5"), "type");
  throws(() => ann.set("hunger", NaN), "refused", /finite/);
  throws(() => ann.set("mood", "sad"), "unknown_name", /`mood`/);
  throws(() => ann.get("hungr"), "unknown_name", /`hungr`/);
  throws(() => ann.set("stock", 1), "keyed");
  throws(() => ann.get("stock", "lgo"), "unknown_name", /`stock` has no key `lgo`/);
  throws(() => world.get("coins"), "argument", /`coins` is not shared/);
  throws(() => world.set("coins", 1), "argument", /`coins` is not shared/);
  throws(() => world.keys("stock"), "argument", /`stock` is not shared/);
  throws(() => /** @type {any} */ (ann).set("stock", "log", 1, 2), "TypeError", /one value/);
  throws(() => world.spawn({ state: /** @type {any} */ (new Map()) }), "TypeError", /`state`/);
  throws(() => world.model.createWorld({ capacity: 2 ** 24 }), "RangeError", /`capacity`/);
  throws(() => ann.set("motto", "a\0b"), "TypeError", /NUL/);
  throws(() => ann.set("hunger", /** @type {any} */ (undefined)), "TypeError", /undefined/);
  throws(() => (ann.position = [1, 2]), "TypeError");
  throws(() => world.tick(/** @type {any} */ (undefined)), "TypeError", /`dt`/);
  throws(() => world.tick(-1), "RangeError");
  throws(() => world.spawn({ agent: "campr" }), "unknown_name", /campr/);
  throws(() => world.spawn({ name: "bob", state: { coins: "many" } }), "type");
  throws(() => world.spawn({ tags: /** @type {any} */ ("cook") }), "TypeError");
  throws(() => world.model.createWorld({ seed: 0.5 }), "RangeError", /`seed`/);
  throws(() => world.model.createWorld({ scenario: "day" }), "unknown_name", /`day`/);
  same([world.entities(), ann.get("coins")], [["ann"], 3]);
});

inCamp("a crowd's variables are typed arrays", (world) => {
  const crowd = Array.from({ length: 3 }, () => world.spawn());
  world.write("hunger", crowd, new Float32Array([1, 2.5, 300]));
  world.write("armed", crowd, [0, 1, 0]);
  world.write("position", crowd, new Float64Array([1, 2, 3, 4, 5, 6, 7, 8, 9]));
  same(
    [world.read("hunger", crowd), world.read("armed", crowd)],
    [new Float32Array([1, 2.5, 100]), new Int32Array([0, 1, 0])],
  );
  const into = new Float32Array(6);
  holds(world.read("position", crowd.slice(1), into) === into);
  same([...into], [4, 5, 6, 7, 8, 9]);
  same(world.read("coins", []), new Int32Array());
  throws(() => world.write("position", crowd, [1, 2, 3]), "RangeError", /9 numbers, not 3/);
  throws(() => world.write("coins", crowd, [1, 2.5, 3]), "TypeError", /item 1/);
  throws(() => world.read("hunger", crowd, new Int32Array(3)), "TypeError", /Int32Array/);
  throws(() => world.read("mood", crowd), "TypeError", /enum/);
  throws(() => world.read("stock", crowd), "keyed");
  crowd[1].despawn();
  throws(() => world.read("coins", crowd), "stale", /item 1/);
});

inCamp("arrays stay right while the memory grows", (world) => {
  const crowd = Array.from({ length: 20000 }, () => world.spawn());
  const coins = Int32Array.from(crowd, (_, i) => i);
  world.write("coins", crowd, coins);
  const read = world.read("coins", crowd);
  crowd[0].set("motto", "x".repeat(40e6));
  same(
    [read[19999], crowd[19999].get("coins"), crowd[0].get("motto").length],
    [19999, 19999, 40e6],
  );
});

inCamp("events are read, or listened for", (world, ann) => {
  /** @type {unknown[]} */
  const heard = [];
  const stop = world.on("emit", ({ entity, name, args, type, action, channels }) =>
    heard.push([entity === ann, name, args, type, action, channels]),
  );
  same(run(world, 4, ["spawn", "start", "stop", "emit"]), [
    "spawn ann",
    "start eat",
    "emit ate",
    "stop eat succeeded",
    "start rest",
  ]);
  stop();
  ann.set("hunger", 100);
  same(run(world, 6, ["emit"]), ["emit ate"]);
  same(heard, [[true, "ate", [3, "calm"], "camper", "eat", ["main"]]]);
  same([world.time, world.stats.ticks], [2.5, 10]);
  throws(() => world.on(/** @type {any} */ ("started"), () => {}), "TypeError", /start, stop/);
});

test("a spawn tells who made the entity, and which way it faces", async ({ deem }) => {
  const project = `
actions: {lay: {cooldown: 100, do: [{spawn: {tags: [egg]}}]}}
agents: {hen: {actions: [lay]}}`;
  const world = (await deem.load(project)).createWorld();
  world.spawn({ agent: "hen", name: "henny" });
  /** @type {unknown[]} */
  const spawns = [];
  world.on("spawn", ({ tags, spawner, forward }) => spawns.push([tags, spawner, forward]));
  run(world, 2);
  same(spawns, [
    [[], null, [0, 0, 1]],
    [["egg"], "henny", [0, 0, 1]],
  ]);
  world.free();
});

inCamp("an agent shows its scores, its plan and its senses", (world, ann) => {
  const { pick, options } = ann.decide();
  same(
    [pick?.name, pick?.considerations[0].input, options[1].score, options[1].dropped],
    ["eat", 80, 0.25, null],
  );
  const sam = world.spawn({ name: "sam", agent: "soldier" });
  const plan = sam.plan("be_armed", { quality: "cheapest" });
  same(
    [plan.outcome, plan.steps, plan.isCheapest],
    ["found", [{ name: "buy", args: [], cost: 1 }], true],
  );
  ann.sense("ears", sam);
  world.tick(0.25);
  same(world.events.find(({ kind }) => kind === "plan")?.steps, plan.steps);
  same([sam.activity.action, sam.activity.goal], ["buy", "be_armed"]);
  same(
    sam.inspect().stack.map((frame) => [frame.name, frame.depth, frame.plan.length]),
    [
      ["be_armed", 0, 1],
      ["buy", 1, 0],
    ],
  );
  same(
    ann.inspect().senses.map(({ sensor, entity }) => [sensor, entity]),
    [["ears", "sam"]],
  );
  const poor = world
    .spawn({ agent: "soldier", state: { coins: 0 }, passive: true })
    .plan("be_armed");
  holds(poor.outcome === "impossible" && poor.why.some(({ text }) => text.includes("coins")));
  throws(() => world.spawn().decide(), "not_agent");
});

inCamp("the game directs an agent", (world, ann) => {
  const bob = world.spawn({ name: "bob" });
  ann.command("greet", bob, 2);
  world.tick(0.25);
  same([ann.activity.target, ann.inspect().stack[0].args], ["bob", ["bob", 2]]);
  ann.pause();
  same([run(world, 8), ann.activity.isPaused], [[], true]);
  ann.resume();
  ann.interrupt();
  same(run(world, 1), ["stop greet interrupted", "start eat"]);
  throws(() => ann.command("greet", bob), "argument", /2 arguments/);
  ann.become("soldier");
  world.setProfile("hard");
  same(run(world, 1, ["become", "profile"]), ["become soldier", "profile hard"]);
});
