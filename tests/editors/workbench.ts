import path from "node:path";

import { type Browser, errors, type FrameLocator, type Locator, type Page } from "playwright-core";

import { launchBrowser } from "./browser.ts";
import { type CodeServer, startCodeServer } from "./code_server.ts";
import { patienceMilliseconds } from "./environment.ts";

const longestAttemptMilliseconds = patienceMilliseconds / 3;

interface Options {
  trusted?: boolean;
  width?: number;
  height?: number;
  vsixWithGfc?: string;
}

/** A window of VS Code, worked as a person would work it. All that depends on its HTML is here. */
export class Workbench {
  readonly page: Page;
  readonly #browser: Browser;
  readonly #server: CodeServer;

  private constructor(page: Page, browser: Browser, server: CodeServer) {
    this.page = page;
    this.#browser = browser;
    this.#server = server;
  }

  static async open(
    folder: string,
    { trusted = true, width = 1280, height = 800, vsixWithGfc }: Options = {},
  ): Promise<Workbench> {
    const server = await startCodeServer(trusted, vsixWithGfc);
    let browser: Browser | undefined;
    try {
      browser = await launchBrowser();
      const page = await browser.newPage({ viewport: { width, height } });
      page.setDefaultTimeout(patienceMilliseconds);
      await page.route(
        (url) => url.hostname !== "127.0.0.1",
        (route) => route.abort(),
      );
      await page.goto(`${server.url}?folder=${encodeURIComponent(folder)}`);
      await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
      return new Workbench(page, browser, server);
    } catch (error) {
      server.stop();
      await browser?.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.#browser.close();
    this.#server.stop();
  }

  get #editor(): Locator {
    return this.page.locator(".editor-instance > .monaco-editor");
  }

  get errorSquiggle(): Locator {
    return this.#editor.locator(".squiggly-error").first();
  }

  get squiggle(): Locator {
    return this.#editor.locator(".squiggly-error, .squiggly-warning").first();
  }

  /** A line of the editor. It has no-break spaces, which Playwright takes for spaces. */
  line(text: string): Locator {
    return this.#editor.locator(".view-line", { hasText: text }).first();
  }

  language(name: string): Locator {
    return this.page.locator("#status\\.editor\\.mode").getByText(name, { exact: true });
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  #suggestion(label: string): Locator {
    return this.page.locator(".suggest-widget.visible .label-name").getByText(label, { exact: true });
  }

  /** A row of a tree, such as the tests or the problems, by what a screen reader would say. */
  row(name: RegExp): Locator {
    return this.page.getByRole("treeitem", { name }).first();
  }

  tab(text: string): Locator {
    return this.page.locator(".tab.active", { hasText: text });
  }

  cursorOn(line: number): Locator {
    return this.page.locator("#status\\.editor\\.selection", { hasText: `Ln ${line},` });
  }

  get preview(): FrameLocator {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  get testingView(): Locator {
    return this.page.getByRole("tab", { name: /^Testing/ });
  }

  /** A test's failure, as the editor shows it after the line. */
  failure(text: string): Locator {
    return this.#editor.locator(".test-error-content-widget", { hasText: text });
  }

  /**
   * Does something again until it has its effect. VS Code drops a key that comes before a feature is ready, and closes
   * a list when anything else takes the focus. `action` is told how long it may wait for each of its own steps. It must
   * do all of its own set-up each time, and be harmless to repeat.
   */
  async insist(action: (timeout: number) => Promise<unknown>, effect?: Locator): Promise<void> {
    const deadline = Date.now() + patienceMilliseconds;
    for (let timeout = 2000; ; timeout = Math.min(timeout * 1.5, longestAttemptMilliseconds)) {
      try {
        await action(timeout);
        await effect?.waitFor({ timeout });
        return;
      } catch (error) {
        if (!(error instanceof errors.TimeoutError) || Date.now() > deadline) throw error;
      }
    }
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  get #input(): Locator {
    return this.page.locator(".quick-input-box input");
  }

  /** An entry of the list that drops from the top of the window. */
  #choice(label: string): Locator {
    return this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first();
  }

  /**
   * Either chooses the entry or throws. Playwright's own click can time out after it has had its effect, and the next
   * attempt would then run a command twice.
   */
  async #choose(label: string, timeout: number): Promise<void> {
    await this.#choice(label).waitFor({ timeout });
    const wasThere = await this.#choice(label).evaluateAll(([entry]: HTMLElement[]) => {
      if (entry?.checkVisibility() !== true) return false;
      entry.click();
      return true;
    });
    if (!wasThere) throw new errors.TimeoutError(`the list closed before ${label} could be chosen`);
  }

  /** One attempt, since the list may close at any moment. */
  async #pick(query: string, label: string, timeout: number): Promise<void> {
    await this.press("Escape", "F1");
    await this.#input.fill(query, { timeout });
    await this.#choose(label, timeout);
  }

  async command(title: string): Promise<void> {
    await this.insist((timeout) => this.#pick(`>${title}`, title, timeout));
  }

  /** Runs a command that asks a question, and answers it. */
  async commandWith(title: string, answer: string): Promise<void> {
    await this.insist(async (timeout) => {
      await this.#pick(`>${title}`, title, timeout);
      await this.#choose(answer, timeout);
    });
  }

  /** Leaves the cursor at the start of that line. */
  async openFile(file: string, line = 1): Promise<void> {
    await this.insist(
      (timeout) => this.#pick(`${file}:${line}`, path.basename(file), timeout),
      this.#editor.and(this.page.locator(`.focused[data-uri$="${file}"]`)),
    );
  }

  async expand(row: RegExp): Promise<void> {
    await this.row(row).locator(".monaco-tl-twistie").click();
  }

  async showSuggestion(label: string): Promise<void> {
    await this.insist(() => this.press("Escape", "Control+Space"), this.#suggestion(label));
  }

  async complete(label: string): Promise<void> {
    await this.insist(async (timeout) => {
      await this.press("Escape", "Control+Space");
      await this.#suggestion(label).click({ timeout });
    });
  }

  /** Applies the fix, which must be the first on offer at the cursor. */
  async quickFix(title: RegExp): Promise<void> {
    const fix = this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title });
    await this.insist(() => this.press("Escape", "Control+."), fix);
    await this.press("Enter");
  }
}
