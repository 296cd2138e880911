// Methods, handlers, heuristics and navigation.
/** @import { Entity, Handler, HandlerCall, World } from "deem" */
/** @import { Entries } from "../harness.js" */
import { holds, rejects, run, same, settle, test, throws } from "../harness.js";

export const SINGER = `
handlers: {sing: {params: [string]}}
actions: {perform: {cooldown: 100, do: [{call: "sing('la')"}]}}
agents: {singer: {actions: [perform]}}
entities: {sue: {agent: singer}}`;

/** @param {Entries["deem"]} deem @param {Handler} sing @returns {Promise<[World, Entity]>} */
export async function stage(deem, sing) {
  const world = (await deem.load(SINGER, { handlers: { sing } })).createWorld();
  return [world, world.entities()[0]];
}

test("a method takes its types from the project, or brings them", async ({ deem }) => {
  const project = `
methods: {weigh: {params: [string, int], returns: float}}
actions: {tell: {target: {tag: rock}, do: [{emit: "told(weigh('ab', 3), word(), spot(), mate(), count(), sees())"}, {wait: 9}]}}
agents: {teller: {actions: [tell]}}
entities: {tom: {agent: teller}, rock: {tags: [rock], position: [1, 2, 3]}}`;
  const model = await deem.load(project, {
    methods: {
      weigh: (_call, text, times) => text.length * times + 0.5,
      word: { returns: "string", run: ({ agent }) => `ö${agent}` },
      spot: { returns: "vec3", run: ({ target }) => target?.position },
      mate: { returns: "entity", run: ({ world }) => world.find("rock") },
      count: { returns: "int", run: () => -2 },
      sees: { returns: "bool", run: ({ target }) => target },
      unused: () => 1,
    },
  });
  const world = model.createWorld();
  world.tick(0.25);
  same(world.events.find(({ kind }) => kind === "emit")?.args, [
    6.5,
    "ötom",
    [1, 2, 3],
    "rock",
    -2,
    true,
  ]);
  world.free();
});

test("a function that is missing, or has no type, fails the load", async ({ deem }) => {
  await rejects(deem.load(SINGER), "definitions", /no handler `sing`[^]*among the `handlers`/);
  same((await deem.load(SINGER, { allowUnbound: true })).definitions.handlers.sing.isBound, false);
  const project = "actions: {a: {requires: [is_hot()], do: [{call: wave()}]}}";
  await rejects(
    deem.load(project, { methods: { is_hot: () => true } }),
    "definitions",
    /`is_hot` needs a type/,
  );
  await deem.load(project, {
    methods: { is_hot: { returns: "bool", run: () => true } },
    handlers: { wave() {} },
  });
  await rejects(
    deem.load(SINGER, { handlers: { sing: { params: ["int"], run() {} } } }),
    "definitions",
    /other arguments/,
  );
  await rejects(
    deem.load(SINGER, { handlers: { sing: /** @type {any} */ (5) } }),
    "TypeError",
    /`sing`/,
  );
  await rejects(
    deem.load(SINGER.replace("[string]", "[strnig]"), { handlers: { sing() {} } }),
    "definitions",
    /strnig/,
  );
});

test("a method and a heuristic see what a plan imagines", async ({ deem }) => {
  const project = `
variables: {wood: {type: int, min: 0, max: 9}}
methods: {is_enough: {returns: bool, reads: [wood]}}
actions: {chop: {effects: [wood += 1]}}
goals: {stock_up: {conditions: [is_enough()]}}
agents: {cutter: {goals: [stock_up], actions: [chop], planner: {heuristic: to_go}}}`;
  const goals = new Set();
  const model = await deem.load(project, {
    methods: { is_enough: ({ agent }) => agent.get("wood") >= 3 },
    heuristics: {
      to_go: ({ agent }, goal) => (goals.add(goal), Math.max(0, 3 - agent.get("wood"))),
    },
  });
  const world = model.createWorld();
  same(
    [world.spawn({ agent: "cutter" }).plan("stock_up").steps.length, [...goals]],
    [3, ["stock_up"]],
  );
  world.free();
});

test("a handler's result ends its step, or has it called again", async ({ deem }) => {
  for (const [result, reason] of [
    [undefined, "succeeded"],
    [0, "succeeded"],
    [false, "failed"],
    ["failed", "failed"],
  ]) {
    const [world] = await stage(deem, () => result);
    same(run(world, 1), ["start perform", `stop perform ${reason}`]);
    world.free();
  }
  /** @type {unknown[]} */
  const calls = [];
  const [world] = await stage(deem, {
    state: 1,
    run({ isFirst, dt, elapsed, state }, word) {
      calls.push([isFirst, dt, elapsed, state[0]++, word]);
      return elapsed < 0.5 ? "running" : true;
    },
    stop: ({ state }, reason, word) => calls.push([reason, state[0], word]),
  });
  run(world, 3);
  same(calls, [
    [true, 0.25, 0.25, 0, "la"],
    [false, 0.25, 0.5, 1, "la"],
    ["succeeded", 2, "la"],
  ]);
  world.free();
});

test("a step has one call, whose signal aborts only if it is given up", async ({ deem }) => {
  for (const isGivenUp of [false, true]) {
    /** @type {Set<HandlerCall>} */
    const calls = new Set();
    const [world, sue] = await stage(deem, {
      run: (call) => (calls.add(call), call.elapsed < 0.75 ? "running" : true),
      stop: (call) => calls.add(call),
    });
    run(world, 2);
    if (isGivenUp) sue.interrupt();
    else run(world, 1);
    same(
      [...calls].map(({ signal }) => signal.aborted),
      [isGivenUp],
    );
    world.free();
  }
});

test("a handler may be an instance of a class, but a plain one's keys are checked", async ({
  deem,
}) => {
  class Voice {
    songs = 0;
    run() {
      this.songs++;
    }
  }
  const voice = new Voice();
  const [world] = await stage(deem, voice);
  run(world, 1);
  same(voice.songs, 1);
  world.free();
  await rejects(stage(deem, /** @type {any} */ ({ run() {}, stpo() {} })), "TypeError", /`stpo`/);
});

test("a handler cannot keep more numbers than it asked for", async ({ deem }) => {
  const [world] = await stage(deem, { state: 1, run: ({ state }) => (state[1] = 5) });
  throws(() => world.tick(1), "TypeError");
  world.free();
});

test("a step waits for an async handler", async ({ deem }) => {
  for (const result of [true, false]) {
    let finish = () => {};
    /** @type {HandlerCall[]} */
    const calls = [];
    const [world, sue] = await stage(deem, async (call) => {
      calls.push(call);
      await new Promise((resolve) => (finish = () => resolve(undefined)));
      call.agent.position = [1, 0, 0];
      return result;
    });
    same(run(world, 3), ["start perform"]);
    finish();
    await settle();
    same(run(world, 1), [`stop perform ${result ? "succeeded" : "failed"}`]);
    same([calls.length, calls[0].signal.aborted, sue.position], [1, false, [1, 0, 0]]);
    world.free();
  }
});

test("an async handler that is given up is aborted, which is no error", async ({ deem }) => {
  let aborts = 0;
  /** @type {Handler} */
  const sing = ({ signal }) =>
    new Promise((_, reject) => (signal.onabort = () => (aborts++, reject(signal.reason))));
  const [world, sue] = await stage(deem, sing);
  run(world, 1);
  sue.interrupt();
  await settle();
  same([run(world, 1), aborts], [["stop perform interrupted", "start perform"], 1]);
  world.free();
  same(aborts, 2);
});

test("a generator takes a step in each tick, and is closed if it is given up", async ({ deem }) => {
  /** @type {unknown[]} */
  const steps = [];
  const [world] = await stage(deem, function* ({ agent }) {
    try {
      steps.push(yield, yield);
    } finally {
      steps.push(`${agent} ends`);
    }
  });
  same([run(world, 2), run(world, 1)], [["start perform"], ["stop perform succeeded"]]);
  const ben = world.spawn({ agent: "singer", name: "ben" });
  run(world, 1);
  ben.despawn();
  same(steps, [0.25, 0.25, "sue ends", "ben ends"]);
  world.free();
});

test("an agent's calls of one handler on two channels are kept apart", async ({ deem }) => {
  const project = `
handlers: {count: {params: [int]}}
actions:
  left: {cooldown: 100, do: [{call: count(3)}]}
  right: {channels: [arms], cooldown: 100, do: [{call: count(1)}]}
agents: {juggler: {actions: [left, right]}}
entities: {jo: {agent: juggler}}`;
  const model = await deem.load(project, {
    handlers: {
      *count(_call, ticks) {
        while (ticks--) yield;
      },
    },
  });
  const world = model.createWorld();
  same(
    [run(world, 2, ["stop"]), run(world, 2, ["stop"])],
    [["stop right succeeded"], ["stop left succeeded"]],
  );
  world.free();
});

test("the game's navigation moves agents and answers for sight and ways", async ({ deem }) => {
  const project = `
actions: {go: {target: {tag: flag}, cooldown: 100, requires: ["visible(self, target)", "path_length(self, target) == 42"], do: [{move_to: target}]}}
agents: {runner: {actions: [go]}}
entities: {rae: {agent: runner}, near: {tags: [flag], position: [1, 0, 0]}, far: {tags: [flag], position: [9, 0, 0]}}`;
  /** @type {Entity[]} */
  const cancelled = [];
  const world = (await deem.load(project)).createWorld({
    navigation: {
      visible: ({ to }) => to[0] > 5,
      pathLength: ({ target }) => (target ? 42 : Infinity),
      move(move) {
        move.position = [move.position[0] + 1, 0, move.destination[0]];
        return "running";
      },
      cancel: (agent) => cancelled.push(agent),
    },
  });
  const rae = world.find("rae");
  holds(rae);
  run(world, 2);
  rae.interrupt();
  same([rae.position, cancelled], [[2, 0, 9], ["rae"]]);
  throws(() => world.model.createWorld({ navigation: {} }), "TypeError", /move, cancel/);
  const lazy = world.model.createWorld({
    navigation: { pathLength: () => 42, *move() {} },
  });
  throws(() => lazy.tick(1), "TypeError", /`move` must answer at once/);
  lazy.free();
  world.free();
});
