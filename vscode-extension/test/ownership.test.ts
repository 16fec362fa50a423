import assert from "node:assert/strict";
import { test } from "node:test";

import { mapBeside, sharedLanguageOf } from "../src/ownership.ts";
import { Scratch } from "./support.ts";

const disk = new Scratch({
  "film/Night.AXI": "",
  "words/ACTIONS/eat_actor0.sba": "",
  "words/metadata/cat.meta": "",
  "unity/Metadata/notes.meta": "",
  "ai/rat.sbl": "",
});

const cases: [file: string, firstLine: string, language: string | undefined][] = [
  ["film/night.net", ".PCB", "gfc-net"],
  ["film/NIGHT.XRF", "", "gfc-xrf"],
  ["film/amplifier.net", "(export", undefined],
  ["film/night.txt", "", undefined],
  ["missing/night.net", "", undefined],
  ["words/metadata/cat.meta", "type = animal", "gfc-meta"],
  ["words/metadata/DOG.META", "", "gfc-meta"],
  ["words/metadata/cat.meta.meta", "fileFormatVersion: 2", undefined],
  ["words/ACTIONS/eat_actor0.sba.meta", "", undefined],
  ["unity/Metadata/notes.meta", "type = animal", undefined],
  ["ai/rat.map", "#@..R#  // home", "gfc-map"],
  ["ai/maps/HOLE.MAP", "R = Rat(pace = 2)", "gfc-map"],
  ["ai/game.map", "Archive member included to satisfy reference by file (symbol)", undefined],
  ["ai/app.map", "# Path: /game/app", undefined],
  ["ai/page.js.map", '{"version":3}', undefined],
  ["film/night.map", "#@..R#", undefined],
];

for (const [file, firstLine, language] of cases) {
  test(`${file} is ${language ?? "left alone"}`, async () => {
    assert.equal(await sharedLanguageOf(disk.at(file), firstLine), language);
  });
}

test("F5 takes the arena's map of a monster's stem, however it was saved, and no linker's map", async () => {
  const level = new Scratch({
    "camp.MAP": "\ufeff// The camp\r\n\r\n#@.R#\r\n",
    "game.map": "Archive member included to satisfy reference by file (symbol)\n",
  });
  const maps = await Promise.all(
    ["camp.sbl", "game.sbl", "solo.sbl", "camp.sba"].map((name) => mapBeside(level.at(name))),
  );
  assert.deepEqual(maps, [level.at("camp.MAP"), undefined, undefined, undefined]);
});
