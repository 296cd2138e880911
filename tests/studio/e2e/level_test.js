// Levels on the map: walls, doors, ways and sight, and dragging a wall.
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import {
  button,
  colorOnMap,
  drag,
  eventually,
  field,
  onMap,
  shows,
  studioTest,
} from "./support.js";

const HALL = {
  "hall.yaml": `up: z
constants: {corner: 9}
variables: {raised: {type: bool, shared: true}}
levels:
  hall:
    size: [40, 20]
    walls:
      - {from: [5, -4], to: [5, 4], thickness: 0.5, while: not raised, name: gate}  # by the winch
      - {from: [5, -4],   to: [12, -4], thickness: 0.5}
      - {from: [corner, 8], to: [14, 8], thickness: 0.5}
  cellar: {mesh: cellar.obj}
sensors: {eyes: {radius: 10, fov: 60, occluded: true}}
entities: {gold: {position: [16, 0]}}
actions: {fetch: {do: {move_to: gold}}}
agents: {thief: {sensors: eyes, actions: fetch}}
scenarios:
  walk: {level: hall, spawn: {name: tom, agent: thief}}
  below: {level: cellar, spawn: {name: tom, agent: thief}}
`,
  "cellar.obj": `v -19 -9 0\nv 19 -9 0\nv 19 9 0\nv -19 9 0\nf 1 2 3 4
v -6 -3 0\nv -6 3 0\nv -6 3 3\nv -6 -3 3\nf 5 6 7 8\n`,
};
const FLOOR = [255, 255, 255];
const WALL = [69, 77, 99];
const DOOR = [185, 119, 14];

/** @param {Page} page @param {number} x @param {number} y @param {number[]} expected */
function isColored(page, x, y, expected) {
  return eventually(async () => assert.deepEqual(await colorOnMap(page, x, y), expected));
}

/** @param {Page} page @param {number} x @param {number} y */
function isSeen(page, x, y) {
  return eventually(async () => {
    const [red, , blue] = await colorOnMap(page, x, y);
    assert.ok(red < 245 && blue > red + 10, `${red} and ${blue} are not a cone's`);
  });
}

/** @param {Page} page */
async function hideGrid(page) {
  await button(page, "Layers").click();
  await field(page, "Y runs down the screen").waitFor();
  await field(page, "Grid").uncheck();
  await page.keyboard.press("Escape");
}

/** @param {Page} page @param {number} x @param {number} y @param {RegExp} expected */
function notes(page, x, y, expected) {
  return eventually(async () => {
    const pixel = await onMap(page, x, y);
    await page.mouse.move(pixel.x, pixel.y);
    assert.match((await page.getByRole("note").allInnerTexts()).join(), expected);
  });
}

studioTest(
  "a cone ends at a shut door, and follows the door and the files",
  async ({ page, project }) => {
    await hideGrid(page);
    await isColored(page, 5, 2, DOOR);
    await isColored(page, 9, -4, WALL);
    await isSeen(page, 4, -1);
    await isColored(page, 7, -1, FLOOR);

    await page.getByLabel("raised").click();
    await isSeen(page, 7, -1);
    await notes(page, 5, 2, /The wall gate is 3 high.*An open door.*not raised.*hall.yaml:8/s);

    project.replace("hall.yaml", "[corner, 8], to: [14, 8]", "[corner, 6], to: [14, 6]");
    await isColored(page, 12, 6, WALL);
    await isColored(page, 12, 8, FLOOR);
  },
  HALL,
);

studioTest(
  "a way goes round the walls",
  async ({ page }) => {
    await hideGrid(page);
    await button(page, "Step one tick").click();
    /** How many of some points between two are drawn on. @param {number[]} from @param {number[]} to */
    const inked = async ([x0, y0], [x1, y1]) => {
      let count = 0;
      for (let share = 0; share < 1; share += 0.05) {
        const color = await colorOnMap(page, x0 + share * (x1 - x0), y0 + share * (y1 - y0));
        count += Number(color.join() !== FLOOR.join());
      }
      return count;
    };
    await eventually(async () => assert.ok((await inked([10.6, 2.3], [14.3, 0.72])) > 3));
    assert.equal(await inked([7, 0], [12, 0]), 0);
  },
  HALL,
);

studioTest(
  "a dragged wall takes its corners along, and is saved and undone",
  async ({ page, project }) => {
    await hideGrid(page);
    await isColored(page, 5, 2, DOOR);
    await drag(page, await onMap(page, 5, 2), await onMap(page, 7, 2));
    await isSeen(page, 6, -1);
    await button(page, "Save 2").click();
    const moved = HALL["hall.yaml"].replaceAll("[5, -4]", "[7, -4]").replace("[5, 4]", "[7, 4]");
    await eventually(() => assert.equal(project.read("hall.yaml"), moved));

    await page.keyboard.down("Alt");
    await drag(page, await onMap(page, 7, -4), await onMap(page, 7, -2));
    await page.keyboard.up("Alt");
    await button(page, "Save 1").waitFor();
    await button(page, "Undo").click();
    await button(page, "Saved").waitFor();
    await button(page, "Undo").click();
    await eventually(() => assert.equal(project.read("hall.yaml"), HALL["hall.yaml"]));
    await isColored(page, 5, 2, DOOR);
  },
  HALL,
);

const ABUTTING = HALL["hall.yaml"].replace(
  "  cellar:",
  `      - {from: [5, 2], to: [-5, 2]}
      - {from: [5, 0, 4], to: [-5, 0, 4]}
  cellar:`,
);

studioTest(
  "a dragged wall takes along those that abut its side on the same storey",
  async ({ page, project }) => {
    await hideGrid(page);
    await isColored(page, 5, -2, DOOR);
    await drag(page, await onMap(page, 5, -2), await onMap(page, 7, -2));
    await drag(page, await onMap(page, 7, 4), await onMap(page, 11, 4));
    await button(page, "Save 3").click();
    const moved = ABUTTING.replaceAll("[5, -4]", "[7, -4]")
      .replace("[5, 4]", "[11, 4]")
      .replace("[5, 2]", "[10, 2]");
    await eventually(() => assert.equal(project.read("hall.yaml"), moved));
  },
  { ...HALL, "hall.yaml": ABUTTING },
);

studioTest(
  "a wall that cannot be moved says why",
  async ({ page }) => {
    await notes(page, 12, 8, /cannot be moved: its ends are not written as plain numbers/);
    await field(page, "Scenario").selectOption("below");
    await notes(page, -6, 1, /part of the level's mesh.*change its .obj file/s);
    await shows(button(page, "Saved"), ["Saved"]);
  },
  HALL,
);
