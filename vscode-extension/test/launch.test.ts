import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { listTests } from "../src/gfc_test.ts";
import {
  configurationFor,
  type Launch,
  previewOptionsFor,
  testAround,
  tickTyped,
  type Time,
  withAbsolutePaths,
} from "../src/launch.ts";
import { gfc, Scratch } from "./support.ts";

const time: Time = { tick: 40, firstTick: 10, lastTick: 99 };

test("F5 debugs the test that the cursor is in, and otherwise the file", async () => {
  const folder = new Scratch({
    "a.sbl": 'monster M { start state s { } }\ntest "one" {\n  if true { print("}") }\n}\n\ntest "one" { }\n',
    "a.sba": "# gfc: test => duration == 1\nIdle: 1\n",
  });
  const chosen = async (name: string, lines: number[]) => {
    const { tests } = await listTests(gfc, folder.at(name));
    const source = readFileSync(folder.at(name), "utf8");
    const launches: Launch[] = lines.map((line) => configurationFor(folder.at(name), testAround(source, tests, line)));
    return launches.map(({ test, line }) => test && `${test} at ${String(line)}`);
  };
  assert.deepEqual(await chosen("a.sbl", [1, 2, 4, 5, 6]), [undefined, "one at 2", "one at 2", undefined, "one at 6"]);
  assert.deepEqual(await chosen("a.sba", [1]), [undefined]);
});

test("a launch's paths start at its workspace folder, or else at its program's", () => {
  const paths = (launch: Launch, folder?: string) => {
    const { cwd, program } = withAbsolutePaths(launch, folder);
    return [cwd, program];
  };
  assert.deepEqual(paths({ program: "ai/a.sbl" }, "/game"), ["/game", "/game/ai/a.sbl"]);
  assert.deepEqual(paths({ program: "../a.sbl", cwd: "ai/maps" }, "/game"), ["/game/ai/maps", "/game/ai/a.sbl"]);
  assert.deepEqual(paths({ program: "/tmp/a.nird" }), ["/tmp", "/tmp/a.nird"]);
});

const previews: [name: string, launch: Partial<Launch>, options: string[]][] = [
  ["a plain run", {}, ["--count=1", "--ticks=99", "--from=0"]],
  ["a map", { map: "maps/a.map", seed: 0 }, ["--map=/game/maps/a.map", "--ticks=99", "--seed=0", "--from=0"]],
  ["parameters", { params: "pace = 1.5" }, ["--params=pace = 1.5", "--ticks=99", "--from=0"]],
  ["a test", { test: "-a b", line: 7 }, ["--test=-a b", "--line=7", "--from=0"]],
  ["a script", { program: "/game/A.SBA", patient: "b.sba" }, ["--stand-ins", "--patient=/game/b.sba"]],
  ["a recording", { program: "/game/a.nird", seed: 3 }, []],
];

for (const [name, launch, options] of previews) {
  test(`the preview is given the debugger's run of ${name}`, () => {
    assert.deepEqual(previewOptionsFor({ program: "/game/a.sbl", cwd: "/game", ...launch }, time), options);
  });
}

test("a tick is typed as a number, a distance or an end, and must be in the run", () => {
  const ticks = (...texts: string[]) => texts.map((text) => tickTyped(text, time));
  assert.deepEqual(ticks("10", " 99 ", "+5", "-30", "first", "Last"), [10, 99, 45, 10, 10, 99]);
  for (const tick of ticks("9", "100", "-31", "+60", "", "1e1", "12.5", "ten")) assert.equal(tick, undefined);
  const endless = { ...time, lastTick: undefined };
  assert.deepEqual([tickTyped("5000", endless), tickTyped("last", endless)], [5000, undefined]);
});
