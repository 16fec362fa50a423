// Runs the checks of game/ on the packed package, in each place where a game may run.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { before, test } from "node:test";

import { gfc } from "../../vscode-extension/test/support.ts";
import { reasonToSkip } from "../editors/browser.ts";
import { oldestNode, Project, tarball } from "./project.ts";

const project = new Project({ ".": "tests/web/game" });

before(() => {
  for (const file of readdirSync(project.path)) {
    if (file.endsWith(".sbl")) project.buildProgram(file, `out/${file.replace(".sbl", "")}`);
  }
  project.write("stripped.sbl", readFileSync(project.at("zoo.sbl"), "utf8"));
  project.buildProgram("stripped.sbl", "out/stripped", "--strip");
  // This is the test of the types. Each wrong use is marked, and tsc fails if it accepts one.
  project.compile();
});

/** Each check gives a line: `ok` or `FAILED`, and its name. */
function expectAllToPass(results: string): void {
  const sources = readdirSync(project.at("checks")).map((file) => readFileSync(project.at(`checks/${file}`), "utf8"));
  const lines = results.trim().split("\n");
  assert.equal(lines.filter((line) => !line.startsWith("ok ")).join("\n"), "");
  assert.equal(lines.length, sources.join("\n").match(/^check\(/gm)?.length);
}

test("the tarball has gfc's version, its licences and no dependencies", () => {
  const manifest = JSON.parse(readFileSync(project.at("node_modules/gfc-runtime/package.json"), "utf8")) as {
    version: string;
  };
  assert.ok(project.run(gfc, ["--version"]).split(/\s/).includes(manifest.version));
  assert.deepEqual(readdirSync(project.at("node_modules")), [".package-lock.json", "gfc-runtime"]);
  const files = project.run("tar", ["-tzf", tarball]).split("\n");
  for (const name of ["README.md", "LICENSE", "licences/emscripten.txt", "licences/musl.txt", "licences/libcxx.txt"]) {
    assert.ok(files.includes(`package/${name}`), name);
  }
});

test("Node.js runs the bindings by erasing their types", () => {
  expectAllToPass(project.run(process.execPath, ["in_node.ts"]));
});

test("the oldest Node.js runs them", () => {
  assert.match(project.run(oldestNode, ["--version"]), /^v20\./);
  expectAllToPass(project.run(oldestNode, ["site/in_node.js"]));
});

test("when the memory is full, every world says so, and a new one works", () => {
  project.run(process.execPath, ["full_memory.ts"]);
});

async function expectPageToPass(head: string): Promise<void> {
  project.write("index.html", `<!doctype html><link rel="icon" href="data:,">${head}`);
  await project.inChromium("index.html", async (page) => {
    expectAllToPass(await page.locator("pre").innerText());
  });
}

test("Chromium runs them with no bundler", { skip: reasonToSkip }, async () => {
  const imports = { "gfc-runtime": "./node_modules/gfc-runtime/dist/index.js" };
  await expectPageToPass(
    `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="site/in_page.js"></script>`,
  );
});

test("Chromium runs them bundled and minified", { skip: reasonToSkip }, async () => {
  project.run("esbuild", ["in_page.ts", "--bundle", "--minify", "--format=esm", "--outfile=bundle.js"]);
  await expectPageToPass('<script type="module" src="bundle.js"></script>');
});
