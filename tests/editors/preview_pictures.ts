// Takes the manual's pictures of the previews, and saves them in the folder that is named.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import { launchBrowser } from "./browser.ts";
import { freshHome } from "./environment.ts";
import { exampleGame } from "./game.ts";
import { button, choice, seek } from "./preview_page.ts";

const poses: Record<string, (page: Page) => Promise<void>> = {
  film: async (page) => {
    await choice(page, "b").click();
    await button(page, "Pause").click();
    await seek(page, 28);
    await page.waitForFunction(() => document.querySelector("video")?.seeking === false);
  },
  scene: async (page) => {
    await button(page.locator(".side"), /^WIDE/).click();
    await button(page, "Close").click();
  },
  movie: (page) => seek(page, 90),
  story: (page) => seek(page, 70),
  monsters: (page) => seek(page, 44),
};
const darkPages = ["movie", "monsters"];

const game = exampleGame();
execFileSync(game.at("previews.sh"), [game.path], { env: freshHome().env });
const browser = await launchBrowser();
for (const [name, pose] of Object.entries(poses)) {
  const colorScheme = darkPages.includes(name) ? "dark" : "light";
  const page = await browser.newPage({ viewport: { width: 1100, height: 720 }, colorScheme });
  await page.goto(pathToFileURL(game.at(`${name}.html`)).href);
  await pose(page);
  await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
  await page.getByRole("heading", { level: 1 }).click();
  await page.screenshot({ path: path.join(process.argv[2] ?? ".", `${name}.png`) });
}
await browser.close();
