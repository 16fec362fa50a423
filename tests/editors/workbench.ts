import path from "node:path";

import { type Browser, errors, type FrameLocator, type Locator, type Page } from "playwright-core";

import { launchBrowser } from "./browser.ts";
import { type CodeServer, startCodeServer } from "./code_server.ts";
import { patienceMilliseconds } from "./environment.ts";

const longestAttemptMilliseconds = patienceMilliseconds / 3;

/**
 * Either clicks or throws, so it is safe to try again. Playwright's own click can time out after it has had its effect,
 * and is lost if VS Code draws the element anew between the press and the release.
 */
async function clickOnce(target: Locator, timeout: number): Promise<void> {
  await target.waitFor({ timeout });
  const wasThere = await target.evaluateAll(([element]: HTMLElement[]) => {
    if (element?.checkVisibility() !== true) return false;
    element.click();
    return true;
  });
  if (!wasThere) throw new errors.TimeoutError(`${String(target)} went away before it could be clicked`);
}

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

  /** The preview's sign that it shows that tick. */
  previewAt(tick: number): Locator {
    return this.preview.getByRole("timer").getByText(String(tick), { exact: true });
  }

  get testingView(): Locator {
    return this.page.getByRole("tab", { name: /^Testing/ });
  }

  /** A test's failure, as the editor shows it after the line. */
  failure(text: string): Locator {
    return this.#editor.locator(".test-error-content-widget", { hasText: text });
  }

  /** The status bar's sign that the debugger has stopped in that tick. */
  tick(tick: number): Locator {
    return this.page.locator("#gfc\\.gfc\\.tick", { hasText: new RegExp(`Tick ${tick}$`) });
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

  /** One attempt, since the list may close at any moment. */
  async #pick(query: string, label: string, timeout: number): Promise<void> {
    await this.press("Escape", "F1");
    await this.#input.fill(query, { timeout });
    await clickOnce(this.#choice(label), timeout);
  }

  #run(title: string, timeout: number): Promise<void> {
    return this.#pick(`>${title}`, title, timeout);
  }

  async command(title: string): Promise<void> {
    await this.insist((timeout) => this.#run(title, timeout));
  }

  /** Brings a view forward until it has that row. A debugger or a run of tests can put another view in its place. */
  async findIn(view: string, row: Locator): Promise<void> {
    await this.insist((timeout) => this.#run(view, timeout), row);
  }

  /** Runs a command that asks a question, and answers it. */
  async commandWith(title: string, answer: string): Promise<void> {
    await this.insist(async (timeout) => {
      await this.#run(title, timeout);
      await clickOnce(this.#choice(answer), timeout);
    });
  }

  async #open(file: string, line: number, timeout: number): Promise<void> {
    await this.#pick(`${file}:${line}`, path.basename(file), timeout);
    await this.#editor.and(this.page.locator(`.focused[data-uri$="${file}"]`)).waitFor({ timeout });
  }

  /** Leaves the cursor at the start of that line. */
  async openFile(file: string, line = 1): Promise<void> {
    await this.insist((timeout) => this.#open(file, line, timeout));
  }

  /** For a file that does not open as text. It is chosen just once. */
  async openOtherFile(file: string): Promise<void> {
    await this.insist((timeout) => this.#pick(file, path.basename(file), timeout));
  }

  /** Sets a data breakpoint on a row of the Variables view. To set one twice does no harm. */
  async breakOnChange(variable: RegExp): Promise<void> {
    await this.insist(
      async (timeout) => {
        await this.#run("Run and Debug: Focus on Variables View", timeout);
        await this.row(variable).click({ button: "right", timeout });
        // A menu ignores a click that comes as soon as it has opened.
        await this.page.getByRole("menuitem", { name: "Break on Value Change" }).click({ delay: 200, timeout });
        await this.#run("Run and Debug: Focus on Breakpoints View", timeout);
        await this.press("End");
      },
      this.page.getByRole("checkbox", { name: /Data Breakpoint/ }).first(),
    );
  }

  /** Waits for a value after a line. An editor that was still starting at the stop asks for values only when it scrolls. */
  async findInlineValue(file: string, line: number, text: string): Promise<void> {
    const value = this.#editor.locator(".debug-inline-value", { hasText: text }).first();
    await this.insist(async (timeout) => {
      await this.#open(file, line, timeout);
      await this.press("Control+ArrowDown", "Control+ArrowUp");
    }, value);
  }

  /** Clicks a button of the debugger's toolbar, whether that floats or is docked. */
  async debug(button: string): Promise<void> {
    const name = new RegExp(`^${button}( \\(|$)`);
    const target = this.page
      .locator(".debug-toolbar, .sidebar .title-actions")
      .getByRole("button", { name, disabled: false });
    await this.insist((timeout) => clickOnce(target, timeout));
  }

  async expand(row: RegExp): Promise<void> {
    const isExpanded = (expanded: boolean) => this.page.getByRole("treeitem", { name: row, expanded }).first();
    await this.insist(async (timeout) => {
      if (await isExpanded(true).isVisible()) return;
      await clickOnce(isExpanded(false).locator(".monaco-tl-twistie"), timeout);
    }, isExpanded(true));
  }

  async toggleSection(name: string): Promise<void> {
    await this.page.getByRole("button", { name: `${name} Section` }).click();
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
