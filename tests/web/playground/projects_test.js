// Examples, files, links and storage, and all that can go wrong with them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { zipSync } from "../../../src/playground/node_modules/fflate/esm/browser.js";
import { DEEM, Project, ROOT } from "../../studio/e2e/studio.js";
import {
  button,
  CAT,
  eventually,
  follow,
  hashOf,
  isTold,
  lines,
  moves,
  ranks,
  retype,
  shows,
  siteTest,
  verdict,
} from "./support.js";

/** @typedef {import("../../studio/node_modules/playwright-core/index.js").Page} Page */

/** @param {Page} page */
const projects = (page) => page.getByLabel("Project", { exact: true });

/** @param {Page} page */
const tabs = (page) => page.getByRole("navigation", { name: "Files" }).getByRole("button");

/** @param {Page} page @param {Record<string, string | Buffer>} files */
function open(page, files) {
  const picked = Object.entries(files).map(([name, data]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(data),
  }));
  return page.getByLabel("Open files").setInputFiles(picked);
}

siteTest("every project in defs/ runs, and levels and sheets pass their tests", async (site) => {
  const { page, studio } = site;
  for (const name of fs.readdirSync(path.join(ROOT, "defs"))) {
    await projects(page).selectOption(name);
    await moves(studio);
    await shows(verdict(page), /^No problems/);
    if (!["guard", "boss_fight"].includes(name)) continue;
    await button(studio, "Pause").click();
    await button(studio, "Checks").click();
    await shows(studio.getByRole("region", { name: "Tests" }).getByRole("status"), /^\d+ passed$/);
  }
});

siteTest("an example is edited, downloaded, reset and opened again", async ({ page, studio }) => {
  await button(page, "scenarios.yaml").click();
  await retype(
    page,
    "scenarios: {morning: {spawn: [{agent: rabbit, count: 17}]}}\nentities: {oak: {}}",
  );
  await shows(studio.locator(".legend"), /hop 17/);

  await button(page, "Add a file").click();
  await page.getByLabel("Name", { exact: true }).fill("../more.yaml");
  await button(page, "Add").click();
  await shows(page.getByRole("dialog").getByRole("alert"), /does not start with a dot/);
  await page.getByLabel("Name", { exact: true }).fill("more/ü 1.yaml");
  await button(page, "Add").click();
  await retype(page, "agents: {hare: {extends: rabit}}");
  await shows(tabs(page).and(page.locator(".bad")), ["more/ü 1.yaml"]);
  await button(page, "Fix").click();
  await shows(lines(page), ["agents: {hare: {extends: rabbit}}"]);
  await button(page, "Rename this file").click();
  await page.getByLabel("Name", { exact: true }).fill("more/hare.yaml");
  await button(page, "Rename").click();
  await shows(page.locator(".finding"), /^(?!.*(twice|already|ü))/);
  await button(page, "tests.yaml").click();
  await button(page, "Delete this file").click();
  await button(page, "Delete").click();
  const names = ["meadow.yaml", "more/hare.yaml", "scenarios.yaml"];
  await shows(tabs(page), names);

  await projects(page).selectOption("hanoi");
  await projects(page).selectOption({ label: "meadow (edited)" });
  const coming = page.waitForEvent("download");
  await button(page, "Download").click();
  const disk = new Project({});
  const zip = path.join(disk.parent, "meadow.zip");
  await (await coming).saveAs(zip);
  execFileSync("python3", ["-m", "zipfile", "--extract", zip, disk.folder]);
  assert.equal(disk.read("meadow/more/hare.yaml"), "agents: {hare: {extends: rabbit}}");

  await button(page, "Reset").click();
  await page.getByRole("dialog").getByRole("button", { name: "Reset" }).click();
  await shows(tabs(page), ["meadow.yaml", "scenarios.yaml", "tests.yaml"]);
  await page.getByLabel("Open files").setInputFiles(zip);
  await shows(tabs(page), names);
  await projects(page).selectOption("hanoi");
  await page.getByLabel("Open folder").setInputFiles(path.join(disk.folder, "meadow"));
  await shows(tabs(page), names);
  await shows(projects(page).locator("[label=Yours] option"), ["meadow 2"]);
  await open(page, { "cut.zip": fs.readFileSync(zip).subarray(0, 500) });
  await isTold(page, /not a whole zip/);
  disk.remove();
});

siteTest("zips of other programs open, and a sheet joins the open project", async ({ page }) => {
  const table = "tables: {foods: {columns: {price: int}, from: müsli.csv}}";
  // As a Mac, Windows and tar spell the name, none of which marks its encoding.
  for (const [price, spelling] of ["u\xcc\x88", "\x81", "\xc3\xbc"].entries()) {
    const gap = "Q".repeat(spelling.length);
    const files = {
      "./shop/data/foods.yaml": Buffer.from(table),
      [`./shop/data/m${gap}sli.csv`]: Buffer.from(`name;price\r\noats;${price}\r\n`),
      "__MACOSX/shop/data/._foods.yaml": Buffer.alloc(4),
    };
    const zip = Buffer.from(zipSync(files, { level: 0 })).toString("latin1");
    await open(page, {
      "a.zip": Buffer.from(zip.replaceAll(`m${gap}sli`, `m${spelling}sli`), "latin1"),
    });
    await shows(projects(page).locator("[label=Yours] option").nth(price), /^shop/);
    await shows(tabs(page), ["data/foods.yaml", "data/müsli.csv"]);
  }
  await open(page, { "müsli.csv": Buffer.from("name;price\r\ncrème;dear", "latin1") });
  await shows(lines(page), ["name;price", "crème;dear"]);
  await shows(page.locator(".bad .finding"), /dear.*data\/müsli.csv:2$/);
  await open(page, { "drinks.tsv": "name" });
  await shows(tabs(page), ["data/foods.yaml", "data/müsli.csv", "drinks.tsv"]);
});

siteTest("bad links and files get a message, and markup stays text", async ({ page, studio }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = `${CAT.replace("  eat:\n", `  eat:\n    doc: ${markup}\n`)}tests:\n  ${markup}: {agent: cat, expect: {picks: eat}}\n`;
  await follow(page, `${hashOf({ name: markup, files: { [`${markup}.yaml`]: text } })}).`);
  await ranks(studio, "eat 0.500 nap 0.250");
  await lines(page).getByText("eat", { exact: true }).first().hover();
  await shows(page.locator(".cm-tooltip .card"), /<img src=x/);
  await button(studio, "Checks").click();
  await studio.locator(".result", { hasText: markup }).locator(".place").last().click();
  await shows(page.locator(".cm-activeLine"), /^<img src=x.*agent: cat/);
  await page.keyboard.insertText(`${markup}: 1\n  `);
  await shows(page.locator(".finding"), /<img src=x/);
  assert.equal(
    (await page.locator("img[src=x]").count()) + (await studio.locator("img[src=x]").count()),
    0,
  );

  const many = Object.fromEntries(Array.from({ length: 501 }, (_, at) => [`${at}.yaml`, ""]));
  /** @type {[string, RegExp][]} */
  const links = [
    ["#project=%%%", /damaged/],
    [`#project=${"A".repeat(200_000)}`, /longer than/],
    [hashOf({ name: "a", files: { "a.yaml": " ".repeat(30 << 20) } }), /up to 4 MB/],
    [hashOf({ name: "a", files: many }), /500 files/],
    [hashOf([1]), /does not hold a project/],
    [hashOf({ name: "a", files: { "a.yaml": 1 } }), /is not text/],
    [hashOf({ name: "a", files: { "../a.yaml": "" } }), /“\.\.\/a\.yaml” cannot be used/],
    [hashOf({ name: "a", files: { "a.js": "" } }), /must end in/],
    [hashOf({ name: "a", files: { "a.yaml": "", "a.yaml/b.yaml": "" } }), /Another file/],
  ];
  for (const [hash, message] of links) {
    await follow(page, hash);
    await isTold(page, message);
  }
  await open(page, { "notes.txt": "" });
  await isTold(page, /no \.yaml or \.json file/);
  await open(page, { "big.yaml": Buffer.alloc(5 << 20) });
  await isTold(page, /up to 4 MB/);
  await shows(tabs(page), [`${markup}.yaml`]);

  const unused = Array.from({ length: 250 }, (_, at) => `a${at}: {do: [wait: 1]}`);
  await open(page, {
    "many.yaml": `agents: {cat: {actions: [a0]}}\nactions: {${unused.join(", ")}}`,
  });
  await shows(verdict(page), /^At least 200 warnings/);

  const noise = `# ${randomBytes(90_000).toString("base64")}`;
  await open(page, { "a.yaml": Buffer.from("\ufeff# é\r\n# b", "utf16le"), "b.yaml": noise });
  await shows(lines(page), ["# é", "# b"]);
  await button(page, "Share").click();
  await isTold(page, /too large for a link/);
});

siteTest(
  "a project that takes too long is stopped, also after a reload",
  async ({ page, studio }) => {
    const loops = ["a", "b", "c"].reduce(
      (inner, name) => `sum(${inner} for ${name} in tagged(grain))`,
      "a.hunger * b.hunger * c.hunger",
    );
    const crowd = "scenarios: {heap: {spawn: [{agent: cat}, {tags: [grain], count: 5000}]}}\n";
    await follow(page, hashOf({ name: "cat", files: { "cat.yaml": CAT } }));
    await ranks(studio, "eat 0.500 nap 0.250");
    await retype(page, CAT.replace("input: hunger", `input: "${loops}"`) + crowd);
    await button(page, "Stop it").waitFor();

    await page.reload();
    await shows(lines(page), /count: 5000/);
    await button(page, "Run it").click();
    await button(page, "Stop it").click();
    await shows(page.getByRole("region", { name: "World" }), /is stopped/);
    await eventually(() => assert.equal(page.workers().length, 0));
    await shows(lines(page), /count: 5000/);
    await retype(page, CAT);
    await shows(verdict(page), ["No problems"]);
    await button(page, "Run it").click();
    await ranks(studio, "eat 0.500 nap 0.250");
  },
);

siteTest("two tabs share their edits, and full storage is told", async ({ page, address }) => {
  await button(page, "Stop").click();
  const other = await page.context().newPage();
  await other.goto(address);
  await retype(other, "# one");
  await shows(lines(page), ["# one"]);
  await other.close();

  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await retype(page, CAT);
  await shows(page.getByRole("alert"), /cannot keep your work/);
  await projects(page).selectOption("hanoi");
  await projects(page).selectOption("meadow");
  await shows(lines(page), /sleepiness/);
});

siteTest("a dropped file opens, and the studio's tests, undo and traces work", async (site) => {
  const { page, studio } = site;
  await page.locator(".cm-content").evaluate((element, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "cat.yaml"));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, CAT);
  await ranks(studio, "eat 0.500 nap 0.250");
  await studio.locator(".summary", { hasText: "nap" }).click();
  await button(studio, "Why not this?").click();
  await shows(studio.getByRole("region", { name: "Questions" }), /hunger/);
  await button(studio, "It should have picked that").click();
  await shows(lines(page), /tests:.*picks: nap/);
  await shows(studio.getByRole("dialog").getByRole("status"), /without NLopt/);
  await button(studio, "Undo the test").click();
  await shows(lines(page), /inertia: 0} \| $/);

  await lines(page).filter({ hasText: "[hungry]" }).click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "F12"]) await page.keyboard.press(key);
  await shows(page.locator(".cm-activeLine"), /^hungry: {input/);

  const coming = page.waitForEvent("download");
  await button(studio, "Save as a trace").click();
  const trace = await (await coming).path();
  assert.match(execFileSync(DEEM, ["trace", trace], { encoding: "utf8" }), /eat/);
});
