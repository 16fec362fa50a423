// The manual's own test cannot run what needs the npm package, so this runs the programs of docs/web.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { repository } from "../../vscode-extension/test/support.ts";
import { Project } from "./project.ts";

test("the manual's game has the right types, and prints what the manual shows", () => {
  const page = readFileSync(path.join(repository, "docs/web.md"), "utf8");
  const project = new Project();
  for (const [, file = "", text = ""] of page.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)) project.write(file, text);
  project.write("tsconfig.json", readFileSync(path.join(repository, "examples/web/tsconfig.json"), "utf8"));
  project.buildProgram("guard.sbl");
  project.compile();
  const shown = /^```text\n(.*?)^```/ms.exec(page)?.[1];
  assert.equal(project.run(process.execPath, ["main.ts"]), shown);
});
