import { existsSync } from "node:fs";
import path from "node:path";

import { type Browser, chromium, type Page } from "playwright-core";

import { repository } from "../../vscode-extension/test/support.ts";

const searchPath = (process.env.PATH ?? "").split(path.delimiter);
const executablePath = ["chromium", "chromium-browser"]
  .flatMap((name) => searchPath.map((folder) => path.join(folder, name)))
  .find(existsSync);

const missing = "there is no chromium on PATH";

/** Why the tests in a browser are skipped, if they are. */
export const reasonToSkip = executablePath === undefined && process.env.GFC_REQUIRE_TOOLS !== "1" && missing;

export function launchBrowser(): Promise<Browser> {
  if (executablePath === undefined) throw new Error(missing);
  return chromium.launch({
    executablePath,
    // Chromium does not start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

export async function withScreenshotOnFailure(page: Page, name: string, steps: () => Promise<void>): Promise<void> {
  try {
    await steps();
  } catch (error) {
    await page.screenshot({ path: path.join(repository, "build/editors", `${name.replace(/\W+/g, "_")}.png`) });
    throw error;
  }
}
