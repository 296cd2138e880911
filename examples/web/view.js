// Draws the field. Nothing here knows of deem.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {kind: "sheep" | "wolf" | "dog", heading: number, words?: string, isGrazing?: boolean}} Animal */

export const FIELD = { width: 30, height: 20 };

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const SCALE = canvas.width / FIELD.width;
const TUFTS = 140;

/** Where on the field a pointer is. Y runs upward, as on the studio's map. @param {MouseEvent} event */
export function pointOf({ offsetX, offsetY }) {
  return {
    x: (offsetX / canvas.clientWidth) * FIELD.width,
    y: (1 - offsetY / canvas.clientHeight) * FIELD.height,
  };
}

/** @param {string} color @param {number} x @param {number} y @param {number} length @param {number} [width] */
function oval(color, x, y, length, width = length) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, length, width, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Point & {radius: number}} fold */
function drawGround({ x, y, radius }) {
  pen.fillStyle = "#6fa558";
  pen.fillRect(0, 0, FIELD.width, FIELD.height);
  for (let i = 0; i < TUFTS; i++) {
    const [across, up] = [(i * 0.7549) % 1, (i * i * 0.5698) % 1];
    oval(
      i % 9 ? "#64994e" : "#f3efc4",
      across * FIELD.width,
      up * FIELD.height,
      i % 9 ? 0.2 : 0.07,
      0.07,
    );
  }
  oval("#3d6338", 0, 0, 3.4);
  oval("#2c4a2b", 0, 0, 2.2);
  oval("#cdb974", x, y, radius);
  for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 12)
    oval("#7a5631", x + radius * Math.cos(angle), y + radius * Math.sin(angle), 0.13);
}

/** @param {Animal} sheep */
function drawSheep({ isGrazing }) {
  for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 4)
    oval("#f7f4ec", 0.36 * Math.cos(angle), 0.24 * Math.sin(angle), 0.24);
  oval("#ffffff", 0, 0, 0.4, 0.3);
  const neck = isGrazing ? 0.72 : 0.56;
  oval("#3a3436", neck - 0.06, 0, 0.07, 0.3);
  oval("#3a3436", neck, 0, 0.22, 0.16);
}

/** @param {string} coat @param {string} trim */
function drawHound(coat, trim) {
  oval(coat, -0.75, 0, 0.35, 0.11);
  oval(trim, -1, 0, 0.14, 0.08);
  oval(coat, 0, 0, 0.6, 0.28);
  oval(trim, 0.36, 0, 0.16, 0.27);
  oval(coat, 0.58, 0, 0.09, 0.34);
  oval(coat, 0.66, 0, 0.24, 0.2);
  oval(trim, 0.88, 0, 0.16, 0.09);
}

/** @param {Animal} animal */
function drawAnimal(animal) {
  oval("#0002", animal.x + 0.1, animal.y - 0.14, 0.6, 0.5);
  pen.save();
  pen.translate(animal.x, animal.y);
  pen.rotate(animal.heading);
  if (animal.kind === "sheep") drawSheep(animal);
  else if (animal.kind === "dog") drawHound("#24201f", "#ffffff");
  else drawHound("#70747d", "#4c4f57");
  pen.restore();
}

/** @param {Animal} animal */
function drawWords({ x, y, words }) {
  if (!words) return;
  const [left, top] = [x * SCALE, (FIELD.height - y - 1.3) * SCALE];
  const width = pen.measureText(words).width + 20;
  pen.fillStyle = "#17241bcc";
  pen.beginPath();
  pen.roundRect(left - width / 2, top - 18, width, 36, 12);
  pen.fill();
  pen.fillStyle = "#ffffff";
  pen.fillText(words, left, top);
}

/** @param {Point & {radius: number}} fold @param {Animal[]} animals */
export function draw(fold, animals) {
  pen.setTransform(SCALE, 0, 0, -SCALE, 0, canvas.height);
  drawGround(fold);
  animals.forEach(drawAnimal);
  pen.resetTransform();
  Object.assign(pen, { font: "24px system-ui", textAlign: "center", textBaseline: "middle" });
  animals.forEach(drawWords);
}
