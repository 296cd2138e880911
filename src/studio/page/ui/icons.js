// Line drawings on a grid of 16.
import { h } from "./dom.js";

const CIRCLE = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5";

const PATHS = {
  play: "M4.5 2.75v10.5L13 8z",
  pause: "M4 3h2v10H4zM10 3h2v10h-2z",
  step: "M3.5 3.5v9L10 8zM12.5 3v10",
  skip: "M2 4.5v7L6.5 8zM6.5 4.5v7L11 8zM13.5 3.5v9",
  restart: "M2.75 2.5v3.25H6M3 5.75A5.5 5.5 0 1 1 2.6 9",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6.25a3.5 3.5 0 0 0 0 7H9",
  left: "M10 3.5 5.5 8l4.5 4.5",
  right: "M6 3.5 10.5 8 6 12.5",
  down: "M3.5 6 8 10.5 12.5 6",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  check: "M3 8.5 6.5 12 13 4.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  follow: "M8 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M8 1.5V5M8 11v3.5M1.5 8H5M11 8h3.5",
  list: "M2 3h12v10H2zM6.5 3v10M3.75 6h1M3.75 8.5h1",
  layers: "M8 2 14 5.5 8 9 2 5.5zM2 9.5 8 13l6-3.5",
  map: "M2 4l4-1.5L10 4l4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
  curve: "M2 13c7 0 5-10 12-10",
  graph: "M1.5 6h4v4h-4zM10.5 2h4v4h-4zM10.5 10h4v4h-4zM5.5 8H8M10.5 4H8v8h2.5",
  checks: "M2 4.5 3.5 6 6 3M2 11.5 3.5 13 6 10M8.5 4.5H14M8.5 11.5H14",
  table: "M2 3h12v10H2zM2 6.5h12M2 9.75h12M6 3v10",
  cost: "M2.5 13.5h11M4.5 11V7.5M8 11V3M11.5 11V6",
  expression: "M12 4.5V3H4l4.5 5L4 13h8v-1.5",
  flask: "M5.5 2h5M6.5 2v4.5L3 12.5A1 1 0 0 0 3.9 14h8.2a1 1 0 0 0 .9-1.5L9.5 6.5V2M4.75 10h6.5",
  goal: "M3.5 14V2.5M3.5 3h9l-2 3 2 3h-9",
  action: "M9 1.75 3.5 9H8l-1 5.25L12.5 7H8z",
  variable: "M5 3C2.5 6 2.5 10 5 13M11 3c2.5 3 2.5 7 0 10M6.5 6l3 4M9.5 6l-3 4",
  eye: "M1.5 8C4.5 2.7 11.5 2.7 14.5 8 11.5 13.3 4.5 13.3 1.5 8M8 6.5a1.5 1.5 0 1 0 0 3a1.5 1.5 0 1 0 0-3",
  clock: `${CIRCLE}M8 4.75V8l2.25 1.5`,
  error: `${CIRCLE}M5.75 5.75l4.5 4.5M10.25 5.75l-4.5 4.5`,
  warning: "M8 2.25 14.25 13.25H1.75zM8 6.5v3M8 11.25v.1",
  note: `${CIRCLE}M8 7.5V11M8 5v.1`,
  passed: `${CIRCLE}M5.25 8.25l2 2 3.5-4`,
  help: `${CIRCLE}M6.25 6.25a1.75 1.75 0 1 1 2.5 1.6C8.25 8.1 8 8.5 8 9M8 11.25v.1`,
  system: "M2 3h12v8H2zM5.5 13.75h5M8 11v2.5",
  light:
    "M8 5.25a2.75 2.75 0 1 0 0 5.5a2.75 2.75 0 1 0 0-5.5M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  dark: "M13.5 9.5A5.75 5.75 0 1 1 6.5 2.5a4.75 4.75 0 0 0 7 7",
  plug: "M6 1.75V5M10 1.75V5M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5v2.75",
  download: "M8 2v8M4.75 7 8 10.25 11.25 7M2.75 13.5h10.5",
  upload: "M8 10.25v-8M4.75 5.25 8 2l3.25 3.25M2.75 13.5h10.5",
  folder: "M2 3.5h4L7.5 5H14v7.5H2z",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1",
  book: "M8 4.5C7 3.5 5 3 2 3v9c3 0 5 .5 6 1.5 1-1 3-1.5 6-1.5V3c-3 0-5 .5-6 1.5v9",
  pencil: "M2.75 13.25l.75-3L11 2.75 13.25 5l-7.5 7.5zM9.5 4.25l2.25 2.25",
  stop: "M3.75 3.75h8.5v8.5h-8.5z",
  trash: "M2.75 4.5h10.5M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const props = { viewBox: "0 0 16 16", class: `icon-${name}`, "aria-hidden": true };
  return h("svg.icon", props, h("path", { d: PATHS[name] }));
}
