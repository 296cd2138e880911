// Elements whose contents are drawn to their size.
import { changed } from "../core/state.js";

/** @template {keyof HTMLElementTagNameMap} Tag */
export class Surface {
  width = 0;
  height = 0;

  /** @param {Tag} tag @param {Record<string, string>} attributes */
  constructor(tag, attributes) {
    /** @type {HTMLElementTagNameMap[Tag]} */
    this.element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) this.element.setAttribute(name, value);
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0) return;
      this.width = contentRect.width;
      this.height = contentRect.height;
      changed();
    }).observe(this.element);
  }

  get isShown() {
    return this.element.isConnected && this.width > 0 && this.height > 0;
  }

  /** Where a pointer is, from the top left corner. @param {MouseEvent} event @returns {[number, number]} */
  locate(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}

/** Fills a canvas with one colour, and gives a pen that counts in CSS pixels. @param {Surface<"canvas">} surface @param {string} ground */
export function beginPainting({ element, width, height }, ground) {
  const across = Math.round(width * devicePixelRatio);
  const down = Math.round(height * devicePixelRatio);
  if (element.width !== across || element.height !== down) {
    element.width = across;
    element.height = down;
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (element.getContext("2d", { alpha: false }));
  pen.setTransform(across / width, 0, 0, down / height, 0, 0);
  pen.fillStyle = ground;
  pen.fillRect(0, 0, width, height);
  return pen;
}

/** As much of a text as fits. @param {CanvasRenderingContext2D} pen @param {string} text @param {number} width */
export function fitted(pen, text, width) {
  const whole = pen.measureText(text).width;
  if (whole <= width) return text;
  const characters = [...text];
  const kept = Math.floor((characters.length * (width - pen.measureText("…").width)) / whole);
  return `${characters.slice(0, Math.max(kept, 1)).join("")}…`;
}
