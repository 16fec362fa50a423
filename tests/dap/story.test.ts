import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { gfc, repository } from "../../vscode-extension/test/support.ts";
import { Editor, has, lineOf } from "./editor.ts";

const game = path.join(path.dirname(gfc), "squad");
const skip = process.env.GFC_REQUIRE_TOOLS === undefined && !existsSync(game) && "the example game is not built";

// A burst takes 15 ticks and a reload 25. Grunts 1 and 2 fire from tick 0 and Grunt 3 from tick 15, each every 40 ticks.
// The first two fall while they reload, after 3 and 4 bursts. The third falls after one shot of his fifth, at 15 + 4 × 40.
test("a data breakpoint and Reverse Continue find the slot that a real game leaked", { skip }, async (t) => {
  const squad = readFileSync(path.join(repository, "examples/squad/squad.sbl"), "utf8");
  const editor = new Editor(t, { "squad.sbl": squad });
  const summary = execFileSync(game, [editor.folder.at("fight.nird")], { encoding: "utf8", stdio: "pipe" });
  assert.equal(summary, `shots ${(3 + 4 + 4) * 3 + 1}, grunts 0, slots 1\n`);

  await editor.open("fight.nird");
  has(await editor.move("configurationDone"), { reason: "end", tick: 250, threadId: 1 });
  const threads = ["Captain 0 (command)", "Grunt 1 (stopped)", "Grunt 2 (stopped)", "Grunt 3 (stopped)"];
  assert.deepEqual(await editor.threadNames(), threads);
  const captain = await editor.scope("Monster");
  has((await editor.variables(captain)).get("slots"), { value: "1" });

  await editor.watch({ variablesReference: captain, name: "slots" });
  const leak = await editor.move("reverseContinue");
  has(leak, { reason: "data breakpoint", tick: 175, threadId: 4, line: lineOf(squad, "captain.slots -= 1") });
  assert.equal(editor.printed("console"), "Tick 175: Grunt 3 changed slots of Captain 0 from 2 to 1\n");
  has(leak.frames[0]?.source, { path: editor.folder.at("squad.sbl") });
  assert.deepEqual(
    leak.frames.map((each) => each.name),
    ["fire_burst", "fight"],
  );

  has(await editor.move("stepOut"), { tick: 180, line: lineOf(squad, "final state dead") });
  assert.deepEqual([await editor.value("health"), await editor.value("captain.slots")], ["0", "1"]);
});
