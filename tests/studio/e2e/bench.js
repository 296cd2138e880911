// Times the page's frames with 1,000 moving agents, against a canvas that draws nothing but 1,000
// moving discs, in turns in one browser.
/** @import { Page } from "playwright-core" */
import { launchBrowser, openStudio } from "./studio.js";

const AGENTS = 1000;
const ROUNDS = 5;
const FRAMES = 120;
/** The most that the mean frame may take, in the baseline's. */
const AIM = 1.25;

const CROWD = `
variables:
  energy: {type: float, min: 0, max: 100, rate: -4}
sensors:
  sight: {tags: [well], radius: 60, every: 1}
entities:
  north: {tags: [well], position: [0, 0, 40]}
  south: {tags: [well], position: [0, 0, -40]}
actions:
  stroll: {priority: 0.5, do: {wander: 20}}
  drink:
    target: {sensor: sight}
    considerations: [{input: energy, bookends: [0, 100], curve: decay}]
    effects: energy = 100
    do: {move_to: {to: target, within: 15}}
agents:
  walker:
    speed: 6
    sensors: [sight]
    actions: [stroll, drink]
    state:
      energy: random(0, 100)
scenarios:
  crowd:
    spawn: {agent: walker, count: ${AGENTS}, spread: 80}
`;

/** The milliseconds between the next frames. @param {Page} page @param {number} discs How many to draw in each. */
function timeFrames(page, discs) {
  return page.evaluate(
    async ([frames, count]) => {
      const canvas = count > 0 ? document.querySelector("canvas") : null;
      const pen = canvas?.getContext("2d", { alpha: false });
      const gaps = [];
      let last = await new Promise(requestAnimationFrame);
      while (gaps.length < frames) {
        if (canvas && pen) {
          pen.fillStyle = "white";
          pen.fillRect(0, 0, canvas.width, canvas.height);
          pen.fillStyle = "blue";
          for (let disc = 0; disc < count; disc++) {
            pen.beginPath();
            pen.arc(
              (disc * 97 + last / 50) % canvas.width,
              (disc * 61) % canvas.height,
              3,
              0,
              2 * Math.PI,
            );
            pen.fill();
          }
        }
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
      }
      return gaps;
    },
    [FRAMES, discs],
  );
}

/** @param {string} name @param {number[]} gaps */
function summarize(name, gaps) {
  const sorted = [...gaps].sort((a, b) => a - b);
  const at = (/** @type {number} */ share) =>
    sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
  console.log(
    `${name.padEnd(9)} mean ${mean.toFixed(1)} ms, median ${at(0.5)}, 99th percentile ${at(0.99)}`,
  );
  return mean;
}

const browser = await launchBrowser();
const { page, faults, close } = await openStudio(browser, { "crowd.yaml": CROWD });
try {
  await page.locator(".option").first().waitFor();
  const size = await page.getByRole("application").boundingBox();
  const plain = await browser.newPage({ viewport: page.viewportSize() });
  await plain.setContent(`<canvas width="${size?.width}" height="${size?.height}"></canvas>`);

  const studio = [];
  const baseline = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.locator(".option .chip", { hasText: "running" }).waitFor();
    studio.push(...(await timeFrames(page, 0)));
    await page.getByRole("button", { name: "Pause", exact: true }).click();
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    baseline.push(...(await timeFrames(plain, AGENTS)));
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
  const ratio = summarize("studio", studio) / summarize("baseline", baseline);
  console.log(
    `${ratio.toFixed(2)} times the baseline's frame; the aim is at most ${AIM}${ratio > AIM ? ", missed" : ""}`,
  );
} finally {
  await close();
  await browser.close();
}
