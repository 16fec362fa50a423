// The game in Node.js. It is played by typing `crab`, `wisp`, `sweep`, `run SECONDS`, `save` and `load`. Before each of
// those, it takes up any change to out/tower.sbc.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { describe, stairCount, Tower } from "./game.ts";
import { loadProgram } from "./out/tower.ts";

const bytecodeFile = "out/tower.sbc";
const saveFile = "tower.sav";

let bytecode = readFileSync(bytecodeFile);
const tower = new Tower(await loadProgram(bytecode));

async function takeUpNewCode(): Promise<void> {
  const newest = readFileSync(bytecodeFile);
  if (newest.equals(bytecode)) return;
  bytecode = newest;
  console.log(describe("reload", tower.world.reload(await loadProgram(bytecode))));
}

function draw(): void {
  const stairs = Array<string>(stairCount).fill("_");
  for (const { kind, vars } of tower.world.list()) {
    if (vars.place >= 0 && vars.place < stairCount) stairs[Math.floor(vars.place)] = kind.charAt(0);
  }
  console.log(`${stairs.join("")}* ${tower.oilDrunk} drunk`);
}

function obey(command: string | undefined, seconds: number): void {
  if (command === "crab" || command === "wisp") {
    tower.addPest(command === "crab" ? "Crab" : "Wisp");
  } else if (command === "sweep") {
    tower.sweep();
  } else if (command === "run" && seconds >= 0 && seconds < 10000) {
    tower.pass(seconds * 1000);
    draw();
  } else if (command === "save") {
    // The old save is replaced only by a whole new one.
    writeFileSync(`${saveFile}.new`, tower.save());
    renameSync(`${saveFile}.new`, saveFile);
    console.log("saved");
  } else if (command === "load") {
    console.log(existsSync(saveFile) ? describe("load", tower.load(readFileSync(saveFile))) : "there is no save");
  } else {
    console.log("say crab, wisp, sweep, run SECONDS, save or load");
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command, seconds] = line.trim().split(/\s+/);
  await takeUpNewCode().catch((error: unknown) => {
    console.log(String(error));
  });
  obey(command, Number(seconds));
}
tower.world.dispose();
