// Takes the manual's picture of the exported example film, and saves it under the name that is given.
import { launchBrowser } from "./browser.ts";
import { exampleGame } from "./game.ts";
import { button } from "./preview_page.ts";
import { exported } from "./viewer_sites.ts";

const site = exported(exampleGame(), "film/lighthouse.axi");
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 960, height: 540 }, locale: "en" });
await page.goto(site);
await button(page, "Play").click();
await button(page, "Search the cellar").waitFor();
await page.mouse.move(480, 200);
await page.locator(".controls:not(.idle)").waitFor();
await page.screenshot({ path: process.argv[2] ?? "viewer.png", animations: "disabled" });
await browser.close();
