// The cases in Node, and what only Node can do: compare with the native command, and install the package.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BUILD, DEEM, ROOT } from "../studio/e2e/studio.js";
import { SINGER } from "./cases/callbacks.js";
import { file, loadCases, run } from "./harness.js";
import { replay } from "./replay.js";
import { crowdRuns, entry, native, nativeRun, PACKAGE } from "./support.js";

/** @type {import("./harness.js").Entries} */
const entries = { deem: await entry("index.js"), runtime: await entry("runtime.js") };
const { deem, runtime } = entries;
const folder = fs.mkdtempSync(path.join(tmpdir(), "deem-web-"));
after(() => fs.rmSync(folder, { recursive: true }));

for (const { title, body } of await loadCases()) test(title, () => body(entries));

test("crowds end with the native hashes", async () => {
  for (const each of crowdRuns()) assert.equal(await replay(deem, each), each.hash, each.project);
});

for (const name of fs.readdirSync(file("defs"))) {
  test(`defs/${name} runs, lints, tests and packs as it does natively`, async () => {
    const project = `defs/${name}`;
    const model = await deem.load(file(project), { allowUnbound: true });
    for (const scenario of Object.keys(model.definitions.scenarios).slice(0, 2)) {
      const each = nativeRun(project, scenario, 160);
      assert.equal(await replay(deem, each), each.hash, scenario);
    }
    assert.deepEqual(await deem.lint(file(project)), native("lint", project).diagnostics);
    assert.deepEqual(
      (await deem.test(file(project))).map((each) => [each.name, each.passed]),
      native("test", project).tests.map((/** @type {any} */ each) => [each.name, each.ok]),
    );
    const packed = path.join(folder, `${name}.deem`);
    execFileSync(DEEM, ["pack", project, "--strip", "--output", packed], {
      cwd: ROOT,
      stdio: "pipe",
    });
    assert.ok(fs.readFileSync(packed).equals(await deem.pack(file(project), { strip: true })));
    const small = await runtime.load(pathToFileURL(packed), { allowUnbound: true });
    assert.deepEqual(
      Object.keys(small.definitions.actions),
      Object.keys(model.definitions.actions),
    );
  });
}

test("the native command goes on from a snapshot, and the package from the command's", async () => {
  const world = (await deem.load(file("defs/village"), { allowUnbound: true })).createWorld({
    scenario: "day",
  });
  run(world, 20);
  const [ours, theirs] = ["ours", "theirs"].map((name) => path.join(folder, name));
  fs.writeFileSync(ours, world.save());
  const { hash } = native(
    "run",
    "defs/village",
    "--load",
    ours,
    "--save",
    theirs,
    "--seconds",
    "5",
    "--dt",
    "0.25",
    "--quiet",
  );
  run(world, 20);
  assert.equal(world.hash(), hash);
  run(world, 1);
  world.restore(fs.readFileSync(theirs));
  assert.equal(world.hash(), hash);
  world.free();
});

test("the native command opens a snapshot in which an async handler is running", async () => {
  const game = {
    methods: { line_of_sight: () => true },
    handlers: { fire: () => new Promise(() => {}) },
  };
  const world = (await deem.load(file("defs/shooter"), game)).createWorld({ scenario: "field" });
  run(world, 8);
  assert.equal(world.find("sam")?.activity.action, "shoot");
  fs.writeFileSync(path.join(folder, "firing"), world.save());
  const { entities } = native(
    "run",
    "defs/shooter",
    "--load",
    path.join(folder, "firing"),
    "--seconds",
    "1",
    "--quiet",
  );
  assert.ok(entities.sam.ammo < 4);
  world.free();
});

test("a module that fails to start can be given another source", async () => {
  /** @type {typeof runtime} */
  const fresh = await import(`${pathToFileURL(path.join(PACKAGE, "runtime.js"))}?again`);
  await assert.rejects(fresh.init({ wasm: file("absent.wasm") }), { code: "file" });
  await assert.rejects(fresh.init({ wasm: new Uint8Array(9) }), WebAssembly.CompileError);
  const wasm = fs.promises.readFile(path.join(PACKAGE, "deem-runtime.wasm"));
  await fresh.init({ wasm });
  await fresh.init({ wasm });
  assert.ok((await fresh.load(await deem.pack("agents: {cat: {}}"))).definitions.agents.cat);
});

test("a module that a bundler left behind is an error that says what to do", async () => {
  const bundle = path.join(folder, "bundle");
  fs.cpSync(PACKAGE, bundle, { recursive: true, filter: (name) => !name.endsWith(".wasm") });
  /** @type {typeof runtime} */
  const moved = await import(`${pathToFileURL(path.join(bundle, "runtime.js"))}`);
  await assert.rejects(moved.init(), { code: "file", message: /deem-runtime\.wasm[^]*Vite/ });
  fs.writeFileSync(path.join(bundle, "deem-runtime.wasm"), "<!doctype html>");
  await assert.rejects(moved.init(), { code: "file", message: /Vite/ });
});

test("a file that a bundler made a `data:` URL is not named by its bytes", async () => {
  const model = await deem.load(new URL(`data:text/yaml;base64,${btoa("agents: {cat: {}}")}`));
  assert.equal(model.definitions.agents.cat.file, "project");
});

test("what an async handler throws after its world is freed is an unhandled rejection", () => {
  const game = `
    import { load } from "${pathToFileURL(path.join(PACKAGE, "index.js"))}";
    const sing = async () => JSON.parse(await "{");
    const world = (await load(${JSON.stringify(SINGER)}, { handlers: { sing } })).createWorld();
    world.tick(1);
    world.free();`;
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module"], { input: game });
  assert.equal(status, 1);
  assert.match(`${stderr}`, /SyntaxError.*JSON/);
});

/** A block whose first line is a comment with a file's name is that file. One that a `text` block follows must print that. @param {string} page */
function writeExamples(page, game = "") {
  const blocks = [...fs.readFileSync(page, "utf8").matchAll(/^```(\w+)\n([^]*?)^```/gm)];
  return blocks.flatMap(([, language, text], i) => {
    const name = /^(?:#|\/\/) ([\w.]+\.\w+)\n/.exec(text)?.[1];
    assert.ok(name || language !== "js", `this example has no name: ${text}`);
    if (name) fs.writeFileSync(path.join(game, name), text);
    return language === "js"
      ? { name: name ?? "", prints: blocks[i + 1]?.[1] === "text" ? blocks[i + 1][2] : "" }
      : [];
  });
}

test("installed in an empty folder, it runs the examples of its README and of its page", () => {
  const game = path.join(folder, "game");
  fs.mkdirSync(game);
  const [archive] = fs.readdirSync(path.join(BUILD, "web")).filter((name) => name.endsWith(".tgz"));
  /** @param {string} command @param {string[]} args */
  const inGame = (command, ...args) => execFileSync(command, args, { cwd: game, encoding: "utf8" });
  inGame(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--no-fund",
    "--prefix",
    game,
    path.join(BUILD, "web", archive),
  );
  const pages = [path.join(game, "node_modules/deem/README.md"), path.join(ROOT, "docs/web.md")];
  const examples = pages.flatMap((page) => {
    const found = writeExamples(page, game);
    assert.ok(found.length);
    for (const { name, prints } of found)
      assert.equal(inGame(process.execPath, name), prints, name);
    return found.map(({ name }) => name);
  });
  // As a server in TypeScript sees the package, without the types of a browser.
  const options = [
    "--noEmit",
    "--strict",
    "--checkJs",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    ...["--lib", "es2022", "--types", "node"],
    ...["--typeRoots", path.join(ROOT, "tests/studio/node_modules/@types")],
  ];
  inGame(path.join(ROOT, "tests/studio/node_modules/.bin/tsc"), ...options, ...new Set(examples));
});
