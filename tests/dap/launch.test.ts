import assert from "node:assert/strict";
import { suite, test } from "node:test";

import { Editor, has } from "./editor.ts";
import { at, guard, withGuard } from "./guard.ts";

suite("Launching", () => {
  test("a run prints what gfc run does, each line with its place", async (t) => {
    const editor = await withGuard(t, { count: 2, ticks: 8 });
    assert.equal(await editor.finish("configurationDone"), 0);
    const lines = ["3  Guard 0: bang 1", "4  Guard 1: bang 1", "5  Guard 0: bang 0", "6  Guard 1: bang 0"];
    assert.equal(editor.printed(), [...lines, "7  Guard 0: rests"].map((line) => `tick   ${line}\n`).join(""));
    has(editor.output("stdout")[0], {
      line: at('"bang"'),
      source: { name: "guard.sbl", path: editor.folder.at("guard.sbl") },
    });
    assert.equal(editor.printed("console"), "The run ended after 8 ticks.\n");
    assert.deepEqual(await editor.threadNames(), []);
    await assert.rejects(editor.continueRequest({ threadId: 1 }), /has ended/);
  });

  test("monster, params, seed, map and cwd mean what they do to gfc run", async (t) => {
    const editor = new Editor(t, {
      "game/two.sbl": `use arena
monster Rat { param pace: int; start final state run { print(pace, random(0, 1000000), position of self) } }
monster Bat { start state hang { } }
`,
      "game/den.map": "#####\n#.@R#\n#####\n",
    });
    const settings = { monster: "Rat", params: "pace = 7", seed: 4000000000, map: "den.map" };
    await editor.open("two.sbl", { ...settings, cwd: editor.folder.at("game"), name: "unknown", test: "", line: null });
    await editor.finish("configurationDone");
    const options = Object.entries({ ...settings, map: "game/den.map" }).map(([key, value]) => `--${key}=${value}`);
    assert.match(editor.printed(), /^tick {3}0 {2}Rat 0: 7 \d+ \[3\.5, 1\.5\]\n$/);
    assert.ok(editor.folder.gfc("run", "game/two.sbl", ...options).startsWith(editor.printed()));
  });

  test("the protocol's own sequence hits a breakpoint", async (t) => {
    const editor = new Editor(t, { "guard.sbl": guard });
    const path = editor.folder.at("guard.sbl");
    await editor.hitBreakpoint({ program: path }, { path, line: at("ammo -= shots") });
  });

  test("breakpoints and configurationDone can come before the launch", async (t) => {
    const editor = new Editor(t, { "guard.sbl": guard });
    await Promise.all([editor.initializeRequest(), editor.waitForEvent("initialized")]);
    const [pending] = await editor.breakAt("guard.sbl", { line: at("Nothing runs") });
    has(pending, { verified: false, reason: "pending" });
    await editor.configurationDoneRequest();
    const halt = await editor.move("launch", { program: "guard.sbl" });
    has(halt, { reason: "breakpoint", line: at("ammo -= shots"), hitBreakpointIds: [pending?.id ?? 0] });
    const [change] = editor.events("breakpoint") as { breakpoint: typeof pending }[];
    has(change?.breakpoint, { id: pending?.id, verified: true, line: at("ammo -= shots") });
  });

  test("stopOnEntry stops at the first statement, and tick before that tick", async (t) => {
    const first = await withGuard(t, { stopOnEntry: true });
    has(await first.move("configurationDone"), { reason: "entry", tick: 0, line: at("let pause"), threadId: 1 });
    const later = await withGuard(t, { tick: 4, ticks: 20 });
    has(await later.move("configurationDone"), { reason: "goto", tick: 4, firstTick: 0, lastTick: 20 });
    assert.equal(await later.value("ammo"), "1");
  });

  test("noDebug passes every breakpoint", async (t) => {
    const editor = await withGuard(t, { noDebug: true, stopOnEntry: true });
    has((await editor.breakAt("guard.sbl", { line: at("ammo -= shots") }))[0], { verified: false });
    assert.equal(await editor.finish("configurationDone"), 0);
    assert.deepEqual(editor.events("stopped"), []);
  });

  test("a test's exit code says whether it passed", async (t) => {
    const passing = await withGuard(t, { line: at("fires twice") });
    assert.equal(await passing.finish("configurationDone"), 0);
    assert.equal(passing.printed("console"), "The test passed after 6 ticks.\n");
    const failing = await withGuard(t, { test: "never runs out" });
    assert.equal(await failing.finish("configurationDone"), 1);
    has(failing.output("stderr").at(-1), { line: at("ammo > 0") });
  });

  test("a script stops at its lines, and its patient is a second thread", async (t) => {
    const editor = new Editor(t, { "wave.sba": "Idle: 1\nIdle: 2\n", "bow.sba": "Idle: 5\n" });
    await editor.open("wave.sba", { patient: "bow.sba" });
    await editor.breakAt("wave.sba", { line: 2 });
    has(await editor.move("configurationDone"), { reason: "breakpoint", line: 2, threadId: 1 });
    assert.deepEqual(await editor.threadNames(), ["actor", "patient"]);
    assert.equal(await editor.finish("continue"), 0);
  });

  test("a source's errors are each shown at their place, and a second launch can follow", async (t) => {
    const editor = new Editor(t, { "guard.sbl": guard.replace("ammo -=", "amo -=").replace("wait 2", "wait two") });
    await assert.rejects(editor.open("guard.sbl"), /^Error: guard\.sbl:13:10: .*`two`.* \(the first of 2 errors\)$/);
    assert.deepEqual(
      editor.output("stderr").map((each) => each.line),
      [at("wait 2"), at("ammo -=")],
    );
    editor.folder.write("guard.sbl", guard);
    await editor.send("launch", { program: "guard.sbl" });
    assert.equal(await editor.finish("configurationDone"), 0);
  });

  test("a launch that cannot be met says why", async (t) => {
    const editor = new Editor(t, {
      "guard.sbl": guard,
      "game.sbl": "extern fn shoot()\nmonster Grunt { start state fight { shoot() } }\n",
      "wave.sba": "Idle: 1\n",
      "damaged.nird": "not a recording",
    });
    await editor.initializeRequest();
    for (const [settings, why] of [
      [{}, /`program` must name/],
      [{ program: 3 }, /`program` must be a string, and is `3`/],
      [{ program: "lost.sbl" }, /cannot read `lost.sbl`/],
      [{ program: "notes.txt" }, /is not an .sbl, an .sba or a .nird/],
      [{ program: "damaged.nird" }, /damaged.nird/],
      [{ program: "game.sbl" }, /game.sbl:\d+:\d+: .*shoot/],
      [{ program: "guard.sbl", monster: "Gaurd" }, /no monster `Gaurd`; this file has Guard/],
      [{ program: "guard.sbl", test: "fires" }, /no test "fires"; this file has "fires twice" and "never runs out"/],
      [{ program: "guard.sbl", line: 1 }, /no test that starts on line 1/],
      [{ program: "guard.sbl", test: "fires twice", count: 2 }, /`count` is not for a test/],
      [{ program: "guard.sbl", ticks: -1 }, /`ticks` must be a whole number from 0/],
      [{ program: "guard.sbl", count: 1.5 }, /`count` must be a whole number from 0 to 1000000/],
      [{ program: "guard.sbl", tick: "first" }, /`tick` must be a number or "last"/],
      [{ program: "guard.sbl", params: "pace = 2" }, /pace/],
      [{ program: "wave.sba", monster: "Guard" }, /`monster` is not for a script/],
      [{ program: "wave.sba", patient: "guard.sbl" }, /`patient` must name an .sba file/],
    ] as const) {
      await assert.rejects(editor.send("launch", settings), why);
    }
  });
});
