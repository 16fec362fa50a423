import { existsSync } from "node:fs";
import path from "node:path";

import { type Browser, chromium } from "playwright-core";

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
