// Loading, linting, testing and packing.
import { file, holds, rejects, run, same, test, throws } from "../harness.js";

const CAMP = file("tests/web/camp.yaml");
const CAT = "actions: {nap: {do: [{wait: 1}]}}\nagents: {cat: {actions: [nap]}}\n";

test("a project is a text, bytes, a URL, a response or files by name", async ({ deem }) => {
  const bytes = new TextEncoder().encode(CAT);
  const projects = [
    CAT,
    bytes,
    bytes.buffer,
    Promise.resolve(new Response(CAT)),
    { "a/cat.yaml": CAT },
    new Map([["cat.yml", bytes]]),
    new Blob([CAT]),
  ];
  for (const project of projects)
    same(Object.keys((await deem.load(project)).definitions.agents), ["cat"]);
  same((await deem.load(CAMP)).definitions.agents.camper.file, "camp.yaml");
  same((await deem.load(new File([CAT], "pets.yaml"))).definitions.agents.cat.file, "pets.yaml");
  const mixed = await deem.load({
    "a.json": '{"tables": {"food": {"columns": {"price": {"type": "int"}}, "from": "food.csv"}}}',
    "food.csv": Promise.resolve("name,price\nbread,4\n"),
  });
  same(mixed.table("food"), { bread: { price: 4 } });
});

test("what is no project is refused", async ({ deem }) => {
  await rejects(deem.load(/** @type {any} */ (undefined)), "TypeError", /not undefined/);
  await rejects(deem.load(/** @type {any} */ ({ "a.yaml": 5 })), "TypeError", /`a.yaml`.*not 5/);
  await rejects(deem.load(/** @type {any} */ ({ agents: {} })), "TypeError", /JSON\.stringify/);
  for (const address of ["cat.yaml", "/assets/cat-x1.deem", "data:text/yaml;base64,YTo="])
    await rejects(deem.load(address), "TypeError", /make a URL/);
  await rejects(deem.load(CAT, /** @type {any} */ ({ methods: new Map() })), "TypeError", /a Map/);
  await rejects(deem.test(CAT, /** @type {any} */ ({ filter: 5 })), "TypeError", /`filter`/);
  await rejects(deem.load({}), "file", /no files/);
  await rejects(deem.load(file("tests/web/absent.yaml")), "file", /absent\.yaml/);
  await rejects(deem.load(new Response("", { status: 500 })), "file", /500/);
  await rejects(
    deem.load(CAT, /** @type {any} */ ({ handler: {} })),
    "TypeError",
    /no option `handler`/,
  );
});

test("errors come with their places", async ({ deem }) => {
  const loading = deem.load({ "café.yaml": CAT.replace("[nap]", "[npa]") });
  const error = await rejects(loading, "definitions", /café\.yaml:2:26[^]*did you mean `nap`/);
  holds(error instanceof deem.DeemError);
  const [{ severity, rule, file: path, line, column }] = error.diagnostics;
  same([severity, rule, path, line, column], ["error", "unknown-name", "café.yaml", 2, 26]);
});

test("the deepest nesting that the format allows fits the stack", async ({ deem }) => {
  const text = (/** @type {string} */ sum) =>
    `variables: {x: {type: float}}\nexpressions: {deep: "${sum}"}\n${CAT}`;
  await deem.lint(text(`x${"+x".repeat(2000)}`));
  await rejects(
    deem.load(text(`${"(".repeat(2000)}x${")".repeat(2000)}`)),
    "definitions",
    /error\[limit\]/,
  );
  await rejects(deem.load(`a: ${"[".repeat(100000)}`), "definitions", /error\[limit\]/);
  await rejects(deem.load({ "a.json": "[".repeat(100000) }), "definitions", /error\[limit\]/);
});

test("a model tells what is in it", async ({ deem }) => {
  const model = await deem.load(CAMP);
  const { agents, variables, actions, goals, scenarios, tables } = model.definitions;
  same(
    [agents.camper.actions, agents.camper.sensors, agents.soldier.goals],
    [["eat", "rest", "greet"], ["ears"], ["be_armed"]],
  );
  const { type, min, max, doc, line } = variables.hunger;
  same([type, min, max, doc, line], ["float", 0, 100, "Eating stills it.", 12]);
  same(
    [variables.coins.default, variables.coins.max, variables.alarm.isShared],
    [3, Infinity, true],
  );
  same([variables.mood.values, variables.holding.table], [["calm", "angry"], "items"]);
  same([variables.stock.per, variables.trust.per, variables.coins.per], ["items", "entity", null]);
  same(
    actions.greet.params.map((each) => `${each.name}: ${each.type}`),
    ["whom: entity", "times: int"],
  );
  same([Object.keys(goals), Object.keys(scenarios)], [["be_armed"], ["night"]]);
  same(
    tables.items.columns.map((each) => each.name),
    ["weight", "needs"],
  );
  same(model.table("items"), {
    log: { weight: 2.5, needs: {} },
    plank: { weight: 1, needs: { log: 2 } },
  });
  throws(() => model.table("itmes"), "unknown_name", /`itmes`/);
});

test("the linter gives warnings and errors alike", async ({ deem }) => {
  const rules = async (/** @type {string} */ text) =>
    (await deem.lint(text)).map((each) => `${each.severity} ${each.rule} ${each.line}`);
  same(await rules(CAT), []);
  same(await rules(`${CAT}variables: {x: {type: int}}\n`), ["warning unused 3"]);
  same((await rules(CAT.replace("[nap]", "[npa]")))[0], "error unknown-name 2");
});

test("designers' tests run, with the game's own methods if it gives them", async ({ deem }) => {
  const project = `
methods: {is_tired: {returns: bool, default: true}}
actions: {nap: {requires: [is_tired()], do: [{wait: 1}]}}
agents: {cat: {actions: [nap]}}
tests:
  it naps: {agent: cat, expect: {picks: nap}}
  it naps again: {agent: cat, expect: {picks: nap}}`;
  same(
    (await deem.test(project)).map(({ name, line, passed }) => [name, line, passed]),
    [
      ["it naps", 6, true],
      ["it naps again", 7, true],
    ],
  );
  /** @type {import("deem").Entity[]} */
  const asked = [];
  const methods = {
    is_tired: (/** @type {import("deem").Call} */ { agent }) => (
      asked.push(agent),
      agent.type !== "cat"
    ),
  };
  const [result, ...rest] = await deem.test(project, { methods, filter: /again$/ });
  same([result.passed, result.failures[0].line, rest], [false, 7, []]);
  holds(result.failures[0].message.includes("nap"));
  throws(() => asked[0].type, "freed");
});

test("the runtime loads packed files and nothing else", async ({ deem, runtime }) => {
  const whole = await deem.pack(CAMP);
  const stripped = await deem.pack(CAMP, { strip: true });
  holds(stripped.length < whole.length);
  const hashes = [];
  for (const model of [
    await deem.load(CAMP),
    await deem.load(whole),
    await runtime.load(stripped),
  ]) {
    const world = model.createWorld({ scenario: "night" });
    same(run(world, 4), ["start eat", "stop eat succeeded", "start rest"]);
    hashes.push(world.hash());
    world.free();
  }
  same(new Set(hashes).size, 1);
  await rejects(runtime.load(CAT), "definitions", /YAML[^]*import `load` from "deem"/);
  await rejects(runtime.load(whole.slice(0, -5)), "definitions", /packed/);
  await rejects(deem.pack("agents: 5"), "definitions");
  await rejects(runtime.init({ wasm: whole }), "refused", /started already/);
});

test("a parameter has its `doc`", async ({ deem }) => {
  const { definitions } = await deem.load(
    "actions: {hit: {params: {times: {range: [1, 3], doc: How often.}}}}",
  );
  same(definitions.actions.hit.params[0].doc, "How often.");
});

test("only the full module builds levels", async ({ deem, runtime }) => {
  const packed = await deem.pack(file("tests/world/jail.yaml"));
  const small = await runtime.load(packed, { allowUnbound: true });
  throws(() => small.createWorld({ scenario: "main" }), "refused", /import `load` from "deem"/);
  const world = (
    await deem.load(file("tests/world/jail.yaml"), { allowUnbound: true })
  ).createWorld({ seed: 7, scenario: "main" });
  run(world, 100, [], 0.05);
  world.setLevel("busy_yard");
  run(world, 100, [], 0.05);
  // As tests/world/determinism_test.c has it.
  same(world.hash(), "20f148e5dc63cdf1");
  world.free();
});
