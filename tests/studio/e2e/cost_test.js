// Where time and memory go.
import { button, shows, studioTest } from "./support.js";

studioTest("the cost view times the ticks that run while it is open", async ({ page }) => {
  await button(page, "Cost").click();
  const status = page.getByRole("main").getByRole("status");
  await shows(status, ["Play or step to time some ticks"]);
  await page.getByRole("table", { name: "Memory by part" }).getByText("variables").waitFor();
  await page.keyboard.press(".");
  await shows(status, ["Over 1 tick"]);
  const phases = page.getByRole("table", { name: "Time by phase" }).getByRole("rowheader");
  await shows(phases, ["sense", "decide", "plan", "act", "upkeep"]);
  await button(page, "Measure afresh").click();
  await shows(status, ["Play or step to time some ticks"]);
});
