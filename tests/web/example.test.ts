// Holds examples/web to the game in C that it is a port of, and plays it in a page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeEach, test } from "node:test";

import { gfc } from "../../vscode-extension/test/support.ts";
import { reasonToSkip } from "../editors/browser.ts";
import { build, oldestNode, Project } from "./project.ts";

const project = new Project({ web: "examples/web", tower: "examples/tower" }, "web");
const crab = readFileSync(project.at("tower/crab.sbl"), "utf8");
const patchedCrab = crab.replace("wait 2s", "wait 0.5s; rests += 1").replace("  on warned", "  var rests = 0\n$&");

function buildWith(source: string): void {
  project.write("tower/crab.sbl", source);
  project.buildProgram("../tower/tower.sbl");
}

buildWith(crab);
project.compile();
beforeEach(() => {
  buildWith(crab);
});

type Game = (...commands: string[]) => string;
const inC: Game = (...commands) => project.run(path.join(build, "bin/tower"), [], `${commands.join("\n")}\n`);
const inNode: Game = (...commands) => project.run(process.execPath, ["terminal.ts"], `${commands.join("\n")}\n`);
const inOldestNode: Game = (...commands) => project.run(oldestNode, ["site/terminal.js"], `${commands.join("\n")}\n`);
const savedBytes = () => readFileSync(project.at("web/tower.sav"));

// By its end, wisps have hatched, pests have been removed, and an event is waiting.
const story = [
  "crab",
  "run 2",
  "wisp",
  "wisp",
  "run 3",
  "sweep",
  "run 1",
  "crab",
  "run 9",
  "sweep",
  "sweep",
  "sweep",
  "run 6",
  "sweep",
  "save",
];

test("it prints what the game in C prints, and saves the same bytes", () => {
  const [expected, save] = [inC(...story), savedBytes()];
  assert.match(expected, /W.*\* [1-9]\d* drunk/);
  for (const game of [inNode, inOldestNode]) {
    project.write("web/tower.sav", "");
    assert.equal(game(...story), expected);
    assert.deepEqual(savedBytes(), save);
  }
});

test("gfc replays what a world in TypeScript has recorded", () => {
  project.buildProgram("../tower/tower.sbl", "out", "--record");
  project.write(
    "web/record.mjs",
    `import { readFileSync, writeFileSync } from "node:fs";
    import { loadProgram } from "./out/tower.ts";
    import { Tower } from "./game.ts";
    const tower = new Tower(await loadProgram(readFileSync("out/tower.sbc")));
    const { world } = tower;
    try { world.record(100); } catch (error) { console.log(error.message); }
    world.record();
    tower.addPest("Crab");
    for (let tick = 0; tick < 20; ++tick) {
      if (tick === 15) world.list()[0].vars.health = 77;
      world.tick();
    }
    writeFileSync("tower.nird", world.recording());
    world.stopRecording();
    console.log(world.recording().length, world.list()[0].vars.place);`,
  );
  // A crab climbs a quarter of a stair in a tick.
  assert.match(project.run(process.execPath, ["record.mjs"]), /need a `most_bytes` of at least \d+\n0 5\n$/);
  assert.equal(
    project.run(gfc, ["run", "tower.nird"]),
    "after 20 ticks:\n  Crab 0 is running in climb: place = 5.0, health = 77\n",
  );
});

test("each game goes on from the other's save", () => {
  const ending = (game: Game) => [game("load", "run 4", "sweep", "run 3", "save"), savedBytes()] as const;
  inC(...story);
  const fromC = ending(inNode);
  inNode(...story);
  assert.match(fromC[0], /^load: exact\n/);
  assert.deepEqual(ending(inC), fromC);
});

test("a patched build loads the save of the game in C", () => {
  inC("crab", "run 2", "wisp", "run 2", "save");
  buildWith(patchedCrab);
  // docs/embedding.md shows this for the same patch in C.
  assert.equal(inNode("load", "run 2"), "load: migrated\n______________________C_W______* 0 drunk\n");
});

test("the page spawns, ticks, saves, loads and reloads", { skip: reasonToSkip }, async () => {
  await project.inChromium("index.html", async (page) => {
    const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
    const see = (text: RegExp) => page.getByText(text).waitFor();
    await press("Load");
    await see(/^there is no save$/);
    await press("Add a crab");
    await see(/^Crab 1: \w+, health 10$/);
    await press("Save");
    await see(/^saved$/);
    await press("Sweep");
    await see(/^Crab 1: \w+, health 6$/);
    await press("Load");
    await see(/^load: exact$/);
    await see(/^Crab 1: \w+, health 10$/);

    buildWith(crab.replace("  on warned", "  when true { goto nap }\n  state nap { wait 1s }\n$&"));
    await press("Reload the code");
    await see(/^reload: migrated/);
    await see(/^Crab 1: nap, health 10$/);
    project.write("web/out/tower.sbc", "not bytecode");
    await press("Reload the code");
    await see(/cannot load the program/);
    await press("Add a wisp");
    await see(/^Wisp 2: \w+, health 10$/);
  });
});
