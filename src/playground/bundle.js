// Writes the studio's page as one file, or the whole playground:
//   node bundle.js studio FILE
//   node bundle.js playground FOLDER PACKAGE
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeManual } from "./manual.js";
import { belongs, checked } from "./project.js";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const ROOT = path.join(HERE, "../..");
const PAGE = path.join(ROOT, "src/studio/page");

/** @type {import("esbuild").BuildOptions} */
const COMMON = { bundle: true, minify: true, format: "esm", target: "es2022", logLevel: "warning" };

/** @param {string[]} parts */
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

/** @param {import("esbuild").BuildOptions} options */
async function bundled(options) {
  const { outputFiles = [] } = await build({ ...COMMON, ...options, write: false });
  return outputFiles[0].text;
}

/** @param {string} text */
function digestOf(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** One file is all that a game's bundler has to copy. @param {string} file */
async function writeStudio(file) {
  const page = read(PAGE, "index.html");
  const sheetLinks = / *<link rel="stylesheet" href="(.*)" \/>\n/g;
  const imports = [...page.matchAll(sheetLinks)].map(([, sheet]) => `@import "./${sheet}";`);
  const stdin = { contents: imports.join(""), resolveDir: PAGE };
  const style = await bundled({ stdin: { ...stdin, loader: "css" } });
  const script = await bundled({ entryPoints: [path.join(PAGE, "main.js")] });
  const policy = `default-src 'none'; img-src data:; script-src ${digestOf(script)}; style-src ${digestOf(style)}; base-uri 'none'; form-action 'none'`;
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
    `<style>${style}</style>`,
    `<script type="module">${script}</script>`,
  ];
  const whole = page
    .replace("<html ", '<html data-transport="port" ')
    .replace("icon.svg", `data:image/svg+xml;base64,${btoa(read(PAGE, "icon.svg"))}`)
    .replace(sheetLinks, "")
    .replace(/<script .*<\/script>/, () => head.join("\n"));
  fs.writeFileSync(file, whole);
}

/** @param {string} folder @param {string} about */
function example(folder, about) {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(belongs);
  const files = Object.fromEntries(paths.sort().map((name) => [name, read(folder, name)]));
  return { ...checked({ name: path.basename(folder), files }), about };
}

/** The README's table says what each project shows. */
function examples() {
  const rows = read(ROOT, "README.md").matchAll(/^\| \[defs\/(\w+)\]\S* \| (.*) \|$/gm);
  const abouts = new Map([...rows].map(([, name, about]) => [name, about.replaceAll("`", "")]));
  const names = new Set([...abouts.keys(), ...fs.readdirSync(path.join(ROOT, "defs"))]);
  return [
    example(path.join(HERE, "meadow"), "start here: scores, curves, sensors"),
    ...[...names].map((name) => example(path.join(ROOT, "defs", name), abouts.get(name) ?? "")),
  ];
}

/** The licences of the packages that are bundled, which ask to be passed on. @param {string[]} inputs */
function licences(inputs) {
  const folders = inputs.flatMap(
    (file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  const texts = [...new Set(folders)].sort().map((folder) => {
    const file = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? "LICENSE";
    return `${folder.split("node_modules/").at(-1)}\n\n${read(folder, file)}`;
  });
  return texts.join("\n\n");
}

/** @param {string} folder @param {string} packageFolder The npm package, as it is built. */
async function writePlayground(folder, packageFolder) {
  fs.rmSync(folder, { recursive: true, force: true });
  /** @type {import("esbuild").Plugin} */
  const plugin = {
    name: "playground",
    setup(hooks) {
      hooks.onResolve({ filter: /^examples$/ }, () => ({ path: "examples", namespace: "made" }));
      hooks.onLoad({ filter: /./, namespace: "made" }, () => ({
        contents: JSON.stringify(examples()),
        loader: "json",
      }));
    },
  };
  const { metafile } = await build({
    ...COMMON,
    entryPoints: [
      { in: path.join(HERE, "main.js"), out: "playground" },
      { in: path.join(HERE, "playground.css"), out: "playground" },
      { in: path.join(HERE, "manual.css"), out: "manual/manual" },
      { in: path.join(HERE, "worker.js"), out: "worker" },
    ],
    outdir: folder,
    alias: { "#package": path.resolve(packageFolder) },
    plugins: [plugin],
    metafile: true,
  });
  const copied = [
    path.join(HERE, "index.html"),
    path.join(PAGE, "icon.svg"),
    ...["studio.html", "deem-studio.wasm"].map((name) => path.join(packageFolder, name)),
  ];
  for (const file of copied) fs.copyFileSync(file, path.join(folder, path.basename(file)));
  writeManual(ROOT, path.join(folder, "manual"));
  fs.writeFileSync(path.join(folder, "licences.txt"), licences(Object.keys(metafile.inputs)));
}

const [job, target, packageFolder] = process.argv.slice(2);
await (job === "studio" ? writeStudio(target) : writePlayground(target, packageFolder));
