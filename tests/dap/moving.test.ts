import assert from "node:assert/strict";
import { suite, test, type TestContext } from "node:test";

import { Editor, has } from "./editor.ts";
import { at, withGuard } from "./guard.ts";

/** It would run for many minutes. */
async function withEndlessRun(t: TestContext): Promise<Editor> {
  const editor = new Editor(t, {
    "clock.sbl":
      "monster Clock {\n  var count = 0\n  start state s {\n    count += 1\n    wait until false\n  }\n  when true {\n    count += 1\n  }\n}\n",
  });
  await editor.open("clock.sbl", { ticks: 2 ** 31 - 1 });
  return editor;
}

suite("Moving", () => {
  test("steps go in, out, over a wait and back", async (t) => {
    const editor = await withGuard(t, { count: 2 });
    await editor.breakAt("guard.sbl", { line: at("fire(1)") });
    await editor.move("configurationDone");
    await editor.breakAt("guard.sbl");
    const inside = await editor.move("stepIn");
    has(inside, { reason: "step", line: at("ammo -= shots") });
    assert.deepEqual(
      inside.frames.map((each) => each.name),
      ["fire", "attack"],
    );
    has(await editor.move("stepOut"), { line: at("wait 2"), tick: 3 });
    has(await editor.move("next"), { line: at("ammo == 0"), tick: 5, threadId: 1 });
    has(await editor.move("stepBack"), { reason: "step", line: at("wait 2"), tick: 3 });
    has(await editor.move("stepBack"), { line: at("fire(1)") });
    assert.equal(await editor.value("ammo"), "2");
  });

  test("gfc/goToTick passes breakpoints, and stays within the run", async (t) => {
    const editor = await withGuard(t, { stopOnEntry: true, ticks: 30 });
    await editor.breakAt("guard.sbl", { line: at("ammo -= shots") });
    await editor.move("configurationDone");
    for (const [asked, tick, ammo] of [
      [6, 6, "0"],
      [3, 3, "2"],
      [1000, 30, "0"],
      [0, 0, "2"],
      ["last", 30, "0"],
    ] as const) {
      has(await editor.move("gfc/goToTick", { tick: asked }), { reason: "goto", tick, threadId: 1 });
      assert.equal(await editor.value("ammo"), ammo);
    }
    assert.equal(editor.events("continued").length, 5);
    assert.equal(editor.printed(), "");
  });

  test("without monsters, the world is a thread that steps by ticks", async (t) => {
    const editor = await withGuard(t, { count: 0, tick: 2 });
    has(await editor.move("configurationDone"), { tick: 2, frames: [] });
    assert.deepEqual(await editor.threadNames(), ["world"]);
    has(await editor.move("next"), { tick: 3 });
    has(await editor.move("stepBack"), { tick: 2 });
  });

  test("a running program answers requests, takes new breakpoints, and can be paused", async (t) => {
    const editor = await withEndlessRun(t);
    await editor.configurationDoneRequest();
    assert.deepEqual(await editor.threadNames(), ["Clock 0 (s)"]);
    await assert.rejects(editor.stackTraceRequest({ threadId: 1 }), /^Error: notStopped$/);
    const paused = await editor.move("pause", { threadId: 1 });
    has(paused, { reason: "pause", line: 5 });
    assert.equal(await editor.value("count"), String(paused.tick + 1));

    await editor.continueRequest({ threadId: 1 });
    const source = { path: editor.folder.at("clock.sbl") };
    has(await editor.move("setBreakpoints", { source, breakpoints: [{ line: 8 }] }), { reason: "breakpoint", line: 8 });
  });

  test("a step that never ends can be paused", async (t) => {
    const editor = await withEndlessRun(t);
    await editor.breakAt("clock.sbl", { line: 5 });
    await editor.move("configurationDone");
    await editor.breakAt("clock.sbl");
    await editor.nextRequest({ threadId: 1 });
    has(await editor.move("pause"), { reason: "pause", line: 5 });
  });

  test("terminate, disconnect and a closed input each end a running program", async (t) => {
    const [first, second, third] = [await withEndlessRun(t), await withEndlessRun(t), await withEndlessRun(t)];
    await first.configurationDoneRequest();
    assert.equal(await first.finish("terminate"), undefined);
    await second.configurationDoneRequest();
    await second.disconnectRequest();
    assert.deepEqual(await second.exit, [0, null]);
    await third.configurationDoneRequest();
    third.adapter.stdin.end();
    assert.deepEqual(await third.exit, [0, null]);
  });
});
