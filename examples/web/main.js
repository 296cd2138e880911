// Loads the definitions, attaches the studio, and runs the game.
import { attachStudio, load } from "deem/studio";
import { Game, HOOKS } from "./game.js";
import { draw, pointOf } from "./view.js";

const LONGEST_FRAME = 0.1;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [canvas, score, toggle] = ["canvas", "#score", "#toggle"].map(element);
const frame = /** @type {HTMLIFrameElement} */ (element("iframe"));
addEventListener("error", ({ message }) => (score.textContent = message));

/** What the studio has saved lasts as long as the tab. @type {Record<string, string>} */
const saved = JSON.parse(sessionStorage.getItem("sheepdog") ?? "{}");
const names = ["field.yaml", "sheep.yaml", "wolf.yaml"];
const project = Object.fromEntries(
  names.map((name) => [name, saved[name] ?? new URL(`defs/${name}`, import.meta.url)]),
);

let game = new Game(await load(project, HOOKS));
const studio = await attachStudio(game.world, {
  frame,
  project,
  onSave: (files) =>
    sessionStorage.setItem("sheepdog", JSON.stringify(Object.assign(saved, files))),
});

element("#restart").onclick = () => {
  const old = game;
  // The world's own model has what was tuned in the studio.
  game = new Game(old.world.model);
  studio.world = game.world;
  old.world.free();
  // Or else the next Space would press the button again.
  canvas.focus();
};
toggle.onclick = () => {
  frame.hidden = !frame.hidden;
  toggle.ariaPressed = String(!frame.hidden);
  canvas.focus();
};

/** @type {Set<string>} */
const held = new Set();
canvas.addEventListener("pointermove", (event) => (game.aim = pointOf(event)));
canvas.addEventListener("pointerdown", (event) => {
  game.aim = pointOf(event);
  game.bark();
});
addEventListener("keydown", (event) => {
  if (event.key in ARROWS) held.add(event.key);
  else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) game.bark();
  else return;
  event.preventDefault();
});
addEventListener("keyup", ({ key }) => held.delete(key));
addEventListener("blur", () => held.clear());

function steerByKeys() {
  if (held.size === 0) return;
  let [x, y] = game.dog.position;
  for (const key of held) [x, y] = [x + ARROWS[key][0], y + ARROWS[key][1]];
  game.aim = { x, y };
}

let before = Infinity;

/** @param {number} now */
function runFrame(now) {
  const dt = studio.pace(Math.min(Math.max(now - before, 0) / 1000, LONGEST_FRAME));
  before = now;
  steerByKeys();
  if (dt > 0) game.advance(dt);
  draw(game.fold, game.animals);
  if (score.textContent !== game.score) score.textContent = game.score;
  requestAnimationFrame(runFrame);
}
requestAnimationFrame(runFrame);
