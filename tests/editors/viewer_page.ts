// Watches an exported film as a viewer would. Puppeteer drives it, since Playwright needs a Firefox of its own.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { type Browser, launch, type LaunchOptions, type Page } from "puppeteer-core";

import {
  chromiumArguments,
  chromiumNames,
  reasonToSkipWithout,
  requireProgram,
  withScreenshotOnFailure,
} from "./browser.ts";
import { patienceMilliseconds } from "./environment.ts";
import { soon } from "./preview_page.ts";

const browsers = {
  Chromium: { names: chromiumNames, options: { browser: "chrome", args: chromiumArguments } },
  Firefox: { names: ["firefox-esr", "firefox"], options: { browser: "firefox" } },
} satisfies Record<string, { names: string[]; options: LaunchOptions }>;

export type BrowserName = keyof typeof browsers;

export function reasonToSkipIn(name: BrowserName): string | false {
  return reasonToSkipWithout(...browsers[name].names) || reasonToSkipWithout("ffmpeg");
}

export function launchViewer(name: BrowserName): Promise<Browser> {
  const { names, options } = browsers[name];
  // The viewer follows the browser's language.
  const env = { ...process.env, LANGUAGE: "en", LANG: "C.UTF-8" };
  return launch({
    ...options,
    env,
    executablePath: requireProgram(...names),
    defaultViewport: { width: 640, height: 480 },
  });
}

export class Audience {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(patienceMilliseconds / 4);
  }

  async open(address: string): Promise<void> {
    await this.page.goto(address);
    await this.page.waitForSelector(".menu.title");
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.page.waitForSelector(".menu.title");
  }

  /** With the mouse, on the button or the label that has this text. */
  async click(text: string): Promise<void> {
    await this.page
      .locator(`:is(button, label)::-p-text(${JSON.stringify(text)})`)
      .setWaitForStableBoundingBox(false)
      .click();
  }

  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  }

  /** Waits until the elements that match have just these texts. */
  sees(selector: string, ...expected: string[]): Promise<void> {
    return soon(async () => {
      assert.deepEqual(await this.texts(selector), expected);
    });
  }

  reads(...subtitles: string[]): Promise<void> {
    return this.sees(".subtitles p", ...subtitles);
  }

  /** Each label has the number of its key before it. */
  isOffered(...labels: string[]): Promise<void> {
    return this.sees(".choices button", ...labels.map((label, index) => `${index + 1}${label}`));
  }

  /** Skips films until an element matches. */
  skipTo(selector: string): Promise<void> {
    return soon(async () => {
      if ((await this.page.$(selector)) !== null) return;
      await this.page.keyboard.press("s");
      assert.fail(`there is no ${selector}`);
    });
  }

  async choose(label: string): Promise<void> {
    await this.skipTo(".choices");
    await this.click(label);
  }

  /** The seconds that the clip in front has played. */
  clipTime(): Promise<number> {
    return this.page.$eval("video.front", (video) => video.currentTime);
  }
}

type ViewerTest = (name: string, steps: (audience: Audience) => Promise<void>) => void;

/** Gives a function that makes a test with a tab of its own. Beside its own steps, it fails on an uncaught error. */
export function viewersIn(browserName: BrowserName): ViewerTest {
  let browser: Browser | undefined;
  before(async () => (browser = await launchViewer(browserName)));
  after(() => browser?.close());
  return (name, steps) => {
    test(name, async (context) => {
      assert.ok(browser);
      const page = await browser.newPage();
      context.after(() => page.close());
      const errors: unknown[] = [];
      page.on("pageerror", (error) => errors.push(error));
      await withScreenshotOnFailure(page, `${browserName} ${name}`, () => steps(new Audience(page)));
      assert.deepEqual(errors, []);
    });
  };
}
