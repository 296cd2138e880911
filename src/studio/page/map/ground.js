// What lies under the entities: the grid and an influence map.
/** @import * as P from "../protocol.js" */
import { ticks } from "../ui/numbers.js";
import { color, font } from "../ui/theme.js";
import { camera } from "./camera.js";

const GRID_SPACING = 56;
const MOST_OPACITY = 0.62;

/** @param {CanvasRenderingContext2D} pen */
export function paintGrid(pen) {
  const { width, height } = camera;
  const [x0, z0] = camera.ground(0, height);
  const [x1, z1] = camera.ground(width, 0);
  const columns = ticks(x0, x1, width / GRID_SPACING);
  const rows = ticks(z0, z1, height / GRID_SPACING);

  pen.fillStyle = color("grid");
  for (const x of columns) pen.fillRect(Math.round(camera.left(x)), 0, 1, height);
  for (const z of rows) pen.fillRect(0, Math.round(camera.top(z)), width, 1);
  pen.fillStyle = color("line");
  pen.fillRect(Math.round(camera.left(0)), 0, 1, height);
  pen.fillRect(0, Math.round(camera.top(0)), width, 1);

  pen.font = font(10);
  pen.fillStyle = color("faint");
  pen.textAlign = "left";
  for (const x of columns) {
    if (camera.left(x) > 30) pen.fillText(String(x), camera.left(x) + 4, height - 5);
  }
  for (const z of rows) {
    if (camera.top(z) < height - 20) pen.fillText(String(z), 5, camera.top(z) - 4);
  }
}

/** The colours of values above and below zero. */
export const INFLUENCE_COLORS = { above: "series-9", below: "series-0" };

/** @param {P.InfluenceMap} map @param {number} cell */
function valueOfCell({ low, high }, cell) {
  return low + ((high - low) * cell) / 255;
}

/** Null beyond its edge. @param {P.InfluenceMap} map @param {P.Point} point */
export function influenceAt(map, [x, z]) {
  const [x0, z0, x1, z1] = map.bounds;
  if (x < x0 || x >= x1 || z < z0 || z >= z1) return null;
  const column = Math.floor(((x - x0) / (x1 - x0)) * map.columns);
  const row = Math.floor(((z - z0) / (z1 - z0)) * map.rows);
  return valueOfCell(map, map.cells[row * map.columns + column]);
}

const sheet = document.createElement("canvas");
/** What the sheet holds. @type {{map?: P.InfluenceMap, ink?: string}} */
let onSheet = {};

/** @param {string} name */
function channels(name) {
  return (color(name).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
}

/** One pixel a cell, the more opaque the further its value is from zero. @param {P.InfluenceMap} map */
function fillSheet(map) {
  const above = channels(INFLUENCE_COLORS.above);
  const below = channels(INFLUENCE_COLORS.below);
  const furthest = Math.max(Math.abs(map.low), Math.abs(map.high)) || 1;
  const image = new ImageData(map.columns, map.rows);
  map.cells.forEach((cell, index) => {
    const value = valueOfCell(map, cell);
    image.data.set(value < 0 ? below : above, index * 4);
    image.data[index * 4 + 3] = (255 * MOST_OPACITY * Math.abs(value)) / furthest;
  });
  sheet.width = map.columns;
  sheet.height = map.rows;
  sheet.getContext("2d")?.putImageData(image, 0, 0);
}

/** @param {CanvasRenderingContext2D} pen @param {P.InfluenceMap} map */
export function paintInfluence(pen, map) {
  const ink = color(INFLUENCE_COLORS.above);
  if (onSheet.map !== map || onSheet.ink !== ink) fillSheet(map);
  onSheet = { map, ink };

  const [x0, z0, x1, z1] = map.bounds;
  const width = (x1 - x0) * camera.scale;
  const height = (z1 - z0) * camera.scale;
  pen.save();
  pen.translate(camera.left(x0), camera.top(z0));
  pen.scale(1, Math.sign(camera.zScale));
  pen.imageSmoothingEnabled = false;
  pen.drawImage(sheet, 0, 0, width, height);
  pen.strokeStyle = color("line-strong");
  pen.lineWidth = 1;
  pen.strokeRect(0, 0, width, height);
  pen.restore();
}
