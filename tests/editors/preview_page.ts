// Opens gfc's pages in Chromium as a reader would, from the disk.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import type { Browser, Locator, Page } from "playwright-core";

import type { Scratch } from "../../vscode-extension/test/support.ts";
import { launchBrowser, withScreenshotOnFailure } from "./browser.ts";
import { patienceMilliseconds } from "./environment.ts";

type PageTest = (name: string, command: string[], steps: (page: Page) => Promise<void>) => void;

/**
 * Gives a function that makes a test of the page that a gfc command writes. Beside its own steps, each test fails on
 * anything in the console, and on a request for anything but the page and its clips and voices. The pages go in `folder`.
 */
export function pagesOf(game: Scratch, folder = "pages"): PageTest {
  let browser: Browser | undefined;
  before(async () => (browser = await launchBrowser()));
  after(() => browser?.close());
  return (name, command, steps) => {
    test(name, async () => {
      assert.ok(browser);
      const file = path.join(folder, `${name.replace(/\W+/g, "_")}.html`);
      game.gfc(...command, "-o", file);
      const url = pathToFileURL(game.at(file)).href;
      const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, offline: true });
      page.setDefaultTimeout(patienceMilliseconds / 4);
      const complaints: string[] = [];
      page.on("console", (message) => complaints.push(message.text()));
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("request", (request) => {
        const isLocalMedia = request.resourceType() === "media" && /^(blob|file):/.test(request.url());
        if (request.url() !== url && !isLocalMedia) complaints.push(`a request for ${request.url()}`);
      });
      await withScreenshotOnFailure(page, name, async () => {
        await page.goto(url);
        await page.getByRole("heading", { level: 1 }).waitFor();
        await steps(page);
        assert.doesNotMatch(await page.locator(".notes").innerText(), /has failed/);
      });
      await page.close();
      assert.deepEqual(complaints, []);
    });
  };
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function group(page: Page, name: string): Locator {
  return page.getByRole("group", { name, exact: true });
}

/** Tries assertions until they hold, since a page draws a moment after it is told to. */
export async function soon(check: () => Promise<void>): Promise<void> {
  const deadline = Date.now() + patienceMilliseconds / 4;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(20);
    }
  }
}

/** Any run of white space counts as one space. */
export async function expectText(locator: Locator, expected: string | RegExp): Promise<void> {
  await soon(async () => {
    const text = ((await locator.textContent()) ?? "").replace(/\s+/g, " ").trim();
    if (typeof expected === "string") assert.equal(text, expected);
    else assert.match(text, expected);
  });
}

export function markedLine(within: Locator): Locator {
  return within.locator(".line[aria-current=true] .code");
}

/** The source pane shows this file, with a line marked that starts so. */
export async function expectSource(page: Page, file: string, start: string): Promise<void> {
  const pane = region(page, "Source");
  await soon(async () => {
    assert.equal((await pane.getByRole("heading").innerText()).replace(/:\d+$/, ""), file);
    assert.equal((await markedLine(pane).innerText()).trim().slice(0, start.length), start);
  });
}

/** Its x and y are those of its middle. */
export async function boxOf(locator: Locator): Promise<{ x: number; y: number; width: number; height: number }> {
  const box = await locator.boundingBox();
  assert.ok(box);
  return { ...box, x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Waits until nothing hides the element's middle: neither the edge of a panel, nor something that lies over it. */
export function expectUncovered(locator: Locator): Promise<void> {
  return soon(async () => {
    const isOnTop = await locator.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    assert.ok(isOnTop, `${String(locator)} is hidden`);
  });
}

/** In a film's Play panel. */
export function choice(page: Page, name: string): Locator {
  return button(group(page, "Choices"), new RegExp(`^${name} `));
}

/** The field that shows the tick or the frame, and takes another. */
export function stepField(page: Page): Locator {
  return page.getByRole("spinbutton", { name: /^Go to / });
}

export function expectStep(page: Page, step: number): Promise<void> {
  return soon(async () => {
    assert.equal(await stepField(page).inputValue(), String(step));
  });
}

export async function typeStep(page: Page, step: number): Promise<void> {
  await stepField(page).fill(String(step));
  await stepField(page).press("Enter");
}

/** The lines of a replay's log that are in view, or near it. */
export function logLines(page: Page): Locator {
  return page.getByRole("listbox", { name: "Trace" }).getByRole("option");
}

export function seek(page: Page, step: number): Promise<void> {
  return page.getByRole("slider", { name: "Time" }).fill(String(step));
}
