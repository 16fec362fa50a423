import assert from "node:assert/strict";
import { test } from "node:test";

import manifest from "../package.json" with { type: "json" };
import { Scratch } from "./support.ts";

function problemsIn(output: string): Record<string, string | undefined>[] {
  return manifest.contributes.problemMatchers.flatMap(({ pattern: { regexp, ...groups } }) =>
    output.split("\n").flatMap((line) => {
      const match = new RegExp(regexp).exec(line);
      return match ? [Object.fromEntries(Object.entries(groups).map(([field, group]) => [field, match[group]]))] : [];
    }),
  );
}

// On Linux, `C:` is a folder like any other, so gfc prints what it would for a drive.
for (const file of ["nap.sba", "my scripts/the nap (2).sba", "C:/Game Files/nap.sba", "D:\\game\\nap.sba"]) {
  test(`an error in ${file} is matched`, () => {
    const folder = new Scratch({ [file]: "\nLook: lef\n" });
    for (const command of [["check"], ["build", "-o", "out"]]) {
      const [{ message, ...place } = {}, ...others] = problemsIn(folder.gfc(...command, "--format", "concise"));
      assert.deepEqual(place, { file, line: "2", column: "7", severity: "error", code: "sba/wrong-type" });
      assert.match(message ?? "", /^`direction` .* did you mean `left`\?$/);
      assert.deepEqual(others, []);
    }
  });
}

test("a message that quotes a place or brackets does not mislead it", () => {
  const folder = new Scratch({ "a.sba": 'Look: "b.sba:7:8: warning: [x/y]"\n' });
  const [problem] = problemsIn(folder.gfc("check", "--format", "concise"));
  assert.match(problem?.message ?? "", /b\.sba:7:8: warning: \[x\/y\]/);
  assert.deepEqual([problem?.file, problem?.severity, problem?.code], ["a.sba", "error", "sba/wrong-type"]);
});

test("a warning is matched", () => {
  const folder = new Scratch({ "hal.sif": "[POSITIONS]\nDOOR, mood=grim\n" });
  const problems = problemsIn(folder.gfc("check", "--format", "concise"));
  assert.deepEqual(
    problems.map(({ severity, code }) => [severity, code]),
    [["warning", "sif/unknown-key"]],
  );
});

test("every code is matched", () => {
  const codes = new Scratch().gfc("explain").match(/^\S+\/\S+/gm) ?? [];
  assert.ok(codes.length > 50);
  const matched = problemsIn(codes.map((code) => `a:1:1: error: wrong [${code}]`).join("\n"));
  assert.deepEqual(
    matched.map(({ code }) => code),
    codes,
  );
});
