import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { type Places, searchForProgram } from "../src/program_search.ts";
import { Scratch } from "./support.ts";

const disk = new Scratch({ "plain/gfc": "not executable", "folder/gfc/file": "" });
for (const program of ["extension/bin/gfc", "path/gfc", "path/gfc-next", "home/gfc", "work/gfc", "work/tools/gfc"]) {
  disk.write(program, "", 0o755);
}
// An editor that was started from a terminal works in the workspace.
process.chdir(disk.at("work"));

function search(places: Partial<Places>): string {
  const result = searchForProgram({
    setting: "",
    extensionFolder: disk.at("nowhere"),
    searchPath: ["plain", "folder", "path"].map((name) => disk.at(name)).join(path.delimiter),
    home: disk.at("home"),
    trustedFolder: undefined,
    ...places,
  });
  return "found" in result ? path.relative(disk.path, result.found) : result.problem;
}

test("the setting comes first, then the extension's own gfc, then PATH", () => {
  const extensionFolder = disk.at("extension");
  assert.equal(search({ extensionFolder, setting: disk.at("home/gfc") }), "home/gfc");
  assert.equal(search({ extensionFolder }), "extension/bin/gfc");
  assert.equal(search({}), "path/gfc");
});

test("the setting can be a name on PATH, or start at home or at a trusted folder", () => {
  const trustedFolder = disk.at("work");
  assert.equal(search({ setting: "gfc-next" }), "path/gfc-next");
  assert.equal(search({ setting: "~/gfc" }), "home/gfc");
  assert.equal(search({ setting: "tools/gfc", trustedFolder }), "work/tools/gfc");
  assert.equal(search({ setting: "${workspaceFolder}/tools/gfc", trustedFolder }), "work/tools/gfc");
});

test("a wrong setting is named, and no other gfc takes its place", () => {
  assert.match(search({ setting: disk.at("plain/gfc") }), /plain\/gfc, which is not a program/);
  assert.match(search({ setting: "gcf" }), /"gcf", but no such program is on PATH/);
});

test("nothing leads into an untrusted workspace", () => {
  for (const setting of ["./gfc", "tools/gfc", "${workspaceFolder}/gfc"]) {
    assert.match(search({ setting }), /needs a trusted workspace/);
  }
  const searchPath = ["", ".", "tools"].join(path.delimiter);
  assert.match(search({ searchPath }), /was not found/);
  assert.match(search({ searchPath, setting: "gfc" }), /no such program/);
});
