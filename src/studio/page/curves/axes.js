// Where a curve's times and scores fall in the editor's plot.
import { h } from "../ui/dom.js";
import { fractionOf, mix, roundStep, ticks } from "../ui/numbers.js";
import { numberText } from "../ui/words.js";

const MARGIN = { left: 52, right: 32, top: 26, bottom: 44 };

export class Axes {
  /** @param {{width: number, height: number}} size @param {[number, number]} times */
  constructor({ width, height }, times) {
    this.times = times;
    this.x0 = MARGIN.left;
    this.x1 = Math.max(width - MARGIN.right, this.x0 + 1);
    this.y1 = MARGIN.top;
    this.y0 = Math.max(height - MARGIN.bottom, this.y1 + 1);
    /** What a dragged key's time is rounded to. */
    this.timeStep = roundStep((times[1] - times[0]) / 100 || 0.01);
  }

  /** @param {number} time */
  left(time) {
    return mix(this.x0, this.x1, fractionOf(...this.times, time));
  }

  /** @param {number} score */
  top(score) {
    return mix(this.y0, this.y1, score);
  }

  /** The time and the score at a pixel. @param {[number, number]} pixel */
  read([left, top]) {
    return [
      mix(...this.times, fractionOf(this.x0, this.x1, left)),
      fractionOf(this.y0, this.y1, top),
    ];
  }

  /** @param {[number, number]} inputs At the two ends. @param {string} caption */
  draw(inputs, caption) {
    const { x0, x1, y0, y1 } = this;
    const columns = ticks(...inputs, (x1 - x0) / 56).map((input) => {
      const x = Math.round(mix(x0, x1, fractionOf(...inputs, input))) + 0.5;
      return [
        h("path", { d: `M${x} ${y0}V${y1}` }),
        h("text", { x, y: y0 + 17 }, numberText(input)),
      ];
    });
    const rows = [0, 0.25, 0.5, 0.75, 1].map((score) => {
      const y = Math.round(this.top(score)) + 0.5;
      return [
        h("path", { d: `M${x0} ${y}H${x1}` }),
        h("text.score", { x: x0 - 12, y: y + 4 }, score),
      ];
    });
    return h(
      "g.axes",
      { "aria-hidden": true },
      h("rect", { x: x0, y: y1, width: x1 - x0, height: y0 - y1 }),
      columns,
      rows,
      h("text.caption", { x: (x0 + x1) / 2, y: y0 + 36 }, caption),
    );
  }
}
