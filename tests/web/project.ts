import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

import { gfc, repository, Scratch } from "../../vscode-extension/test/support.ts";
import { launchBrowser, withScreenshotOnFailure } from "../editors/browser.ts";
import { patienceMilliseconds } from "../editors/environment.ts";

function fromX(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set; run ./x web`);
}

export const build = fromX("GFC_BUILD");
export const oldestNode = fromX("GFC_OLDEST_NODE");
const tarballs = path.join(build, "web/tarball");
export const tarball = path.join(tarballs, readdirSync(tarballs)[0] ?? assert.fail("there is no tarball"));

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof launchBrowser>>["newPage"]>>;

const mediaTypes: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** A fresh folder with the package installed from its tarball. */
export class Project extends Scratch {
  /** Where the package is installed, and commands run. */
  readonly home: string;

  /** Each of `copies` is a folder of the repository, by its name here. */
  constructor(copies: Record<string, string> = {}, home = ".") {
    super();
    const isSource = (file: string) => !["node_modules", "out", "site", "tower.sav"].includes(path.basename(file));
    for (const [name, source] of Object.entries(copies)) {
      cpSync(path.join(repository, source), this.at(name), { recursive: true, filter: isSource });
    }
    this.home = this.at(home);
    this.write(path.join(home, "package.json"), '{ "type": "module" }');
    this.run("npm", ["install", "--offline", "--no-audit", "--no-fund", `--cache=${this.at(".npm")}`, tarball]);
  }

  /** Gives what it prints. It must succeed. */
  run(program: string, words: string[], input = ""): string {
    // A program that has this variable reports to the test runner, in a binary form.
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined, NODE_NO_WARNINGS: "1" };
    const { stdout, stderr, status, error } = spawnSync(program, words, {
      cwd: this.home,
      input,
      env,
      encoding: "utf8",
    });
    if (error !== undefined) throw error;
    assert.equal(status, 0, `${program} ${words.join(" ")}\n${stdout}${stderr}`);
    return stdout;
  }

  buildProgram(source: string, output = "out", ...options: string[]): void {
    this.run(gfc, ["build", source, "--program", "--bindings", "typescript", "-o", output, ...options]);
  }

  /** Checks the types, and writes JavaScript, as the folder's tsconfig.json says. */
  compile(): void {
    this.run("tsc", ["--typeRoots", path.join(repository, "tests/editors/node_modules/@types")]);
  }

  /** Serves the folder, and opens one of its pages in Chromium. The page must not throw. */
  async inChromium(file: string, steps: (page: Page) => Promise<void>): Promise<void> {
    const server = createServer((request, response) => {
      const name = new URL(request.url ?? "/", "http://localhost").pathname;
      readFile(path.join(this.home, name)).then(
        (bytes) =>
          response.setHeader("Content-Type", mediaTypes[path.extname(name)] ?? "application/octet-stream").end(bytes),
        () => response.writeHead(404).end(),
      );
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(patienceMilliseconds);
      const errors: Error[] = [];
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${file}`);
      await withScreenshotOnFailure(page, `web ${file}`, () => steps(page));
      assert.deepEqual(errors, []);
    } finally {
      await browser.close();
      server.close();
    }
  }
}
