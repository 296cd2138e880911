// Takes the pictures of the playground and the game: picture.js FOLDER
import * as path from "node:path";
import { launchBrowser } from "../../studio/e2e/studio.js";
import { visit } from "./site.js";

const [folder] = process.argv.slice(2);
const browser = await launchBrowser();
const look = /** @type {const} */ ({ viewport: { width: 1440, height: 860 }, colorScheme: "dark" });

const playground = await visit(browser, "playground", look);
await playground.studio.getByRole("timer").getByText(/^0:1/).waitFor();
await playground.studio.locator(".doing", { hasText: "flee" }).waitFor();
await playground.page.screenshot({ path: path.join(folder, "playground.png") });
await playground.close();

const game = await visit(browser, "game", look);
await game.studio
  .getByRole("timer")
  .getByText(/^0:0[4-9]/)
  .waitFor();
await game.page.getByRole("img").hover({ position: { x: 130, y: 150 } });
await game.studio.locator(".legend", { hasText: "shy_away" }).waitFor();
await game.page.screenshot({ path: path.join(folder, "sheepdog.png") });
await game.close();

await browser.close();
