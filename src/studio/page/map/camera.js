// What part of the ground the map shows. World x runs to the right, and z upward, or downward
// as in a right-handed world.
/** @import * as P from "../protocol.js" */
import { preferences } from "../core/preferences.js";
import { clamp } from "../ui/numbers.js";

const LEAST_SCALE = 1e-3;
const MOST_SCALE = 2e3;
/** Pixels kept free around what is fitted, for labels and tools. */
const MARGIN = 64;
/** So that a lone entity does not fill the map. */
const LEAST_EXTENT = 12;

export const camera = {
  x: 0,
  z: 0,
  /** Pixels for each unit of the world. */
  scale: 20,
  width: 0,
  height: 0,
  /** What it does by itself until the user moves it. @type {"fit" | "follow" | "stay"} */
  mode: "fit",

  /** Pixels down the screen for each unit of z. */
  get zScale() {
    return preferences.zDown ? this.scale : -this.scale;
  },

  /** The angle on the screen, in radians. @param {number} heading In degrees from x toward z. */
  angle(heading) {
    return (Math.sign(this.zScale) * heading * Math.PI) / 180;
  },

  /** @param {number} x */
  left(x) {
    return this.width / 2 + (x - this.x) * this.scale;
  },

  /** @param {number} z */
  top(z) {
    return this.height / 2 + (z - this.z) * this.zScale;
  },

  /** The ground under a pixel. @param {number} left @param {number} top @returns {P.Point} */
  ground(left, top) {
    return [
      this.x + (left - this.width / 2) / this.scale,
      this.z + (top - this.height / 2) / this.zScale,
    ];
  },

  /** The rectangle on show, and a little more. */
  view() {
    const x = (this.width / 2 + MARGIN) / this.scale;
    const z = (this.height / 2 + MARGIN) / this.scale;
    return [this.x - x, this.z - z, this.x + x, this.z + z];
  },

  /** @param {number} right @param {number} down Pixels by which the ground moves. */
  pan(right, down) {
    this.x -= right / this.scale;
    this.z -= down / this.zScale;
    this.mode = "stay";
  },

  /** Keeps the ground under one pixel in its place. @param {number} factor @param {P.Point} [pixel] */
  zoom(factor, pixel) {
    const [left, top] = pixel ?? [this.width / 2, this.height / 2];
    const [x, z] = this.ground(left, top);
    this.scale = clamp(this.scale * factor, LEAST_SCALE, MOST_SCALE);
    if (this.mode !== "follow") this.pan(left - this.left(x), top - this.top(z));
  },

  /** @param {number[]} bounds In the form of `view`. */
  fit([x0, z0, x1, z1]) {
    /** @param {number} pixels @param {number} extent */
    const scaleFor = (pixels, extent) =>
      Math.max(pixels - 2 * MARGIN, pixels / 2) / Math.max(extent, LEAST_EXTENT);
    this.x = (x0 + x1) / 2;
    this.z = (z0 + z1) / 2;
    const scale = Math.min(scaleFor(this.width, x1 - x0), scaleFor(this.height, z1 - z0));
    this.scale = clamp(scale, LEAST_SCALE, MOST_SCALE);
  },
};
