import assert from "node:assert/strict";
import { suite, test } from "node:test";

import { Editor, has } from "./editor.ts";
import { at, withGuard } from "./guard.ts";

const shot = at("ammo -= shots");

suite("Breakpoints", () => {
  test("one on a line is hit by each monster in turn, in both directions", async (t) => {
    const editor = await withGuard(t, { count: 2 });
    await editor.breakAt("guard.sbl", { line: shot });
    has(await editor.move("configurationDone"), { reason: "breakpoint", line: shot, tick: 3, threadId: 1, monster: 0 });
    has(await editor.move("continue"), { tick: 4, threadId: 2, monster: 1 });
    has(await editor.move("continue"), { tick: 5, threadId: 1 });
    has(await editor.move("reverseContinue"), { reason: "breakpoint", tick: 4, threadId: 2 });
    await editor.breakAt("guard.sbl");
    has(await editor.move("reverseContinue"), { reason: "entry", tick: 0 });
  });

  test("a condition and a hit count choose among the hits", async (t) => {
    for (const choice of [{ condition: "id == 0 and ammo == shots" }, { hitCondition: "3" }]) {
      const editor = await withGuard(t, { count: 2 });
      await editor.breakAt("guard.sbl", { line: shot, ...choice });
      has(await editor.move("configurationDone"), { tick: 5, threadId: 1 });
      assert.equal(await editor.finish("continue"), 0);
    }
  });

  test("a log message is written without a stop", async (t) => {
    const editor = await withGuard(t, { ticks: 9 });
    await editor.breakAt("guard.sbl", { line: shot, logMessage: "{{{ammo - shots}}} left" });
    await editor.finish("configurationDone");
    assert.match(editor.printed("console"), /^tick {3}3 {2}Guard 0: \{1\} left\ntick {3}5 {2}Guard 0: \{0\} left\n/);
  });

  test("one that can never be hit says why, and leaves the others working", async (t) => {
    const editor = await withGuard(t);
    const reports = await editor.breakAt(
      "guard.sbl",
      { line: 1000 },
      { line: 0 },
      { line: shot, condition: "amo == 1" },
      { line: shot, hitCondition: "often" },
      { line: at("wait 2") },
    );
    reports.push(...(await editor.breakAt("other.sbl", { line: 1 })));
    const reasons = [
      /no such line/,
      /no such line/,
      /`amo`/,
      /a hit count reads like/,
      undefined,
      /no part of the program/,
    ];
    assert.equal(reports.length, reasons.length);
    for (const [index, why] of reasons.entries()) {
      assert.equal(reports[index]?.verified, why === undefined);
      if (why !== undefined) assert.match(reports[index].message ?? "", why);
    }
    has(await editor.move("configurationDone"), { line: at("wait 2") });
  });

  test("a column chooses among the statements of a line", async (t) => {
    const editor = await withGuard(t);
    const line = at("goto rest");
    const source = { path: editor.folder.at("guard.sbl") };
    assert.deepEqual((await editor.send("breakpointLocations", { source, line })).body, {
      breakpoints: [
        { line, column: 5 },
        { line, column: 20 },
      ],
    });
    has((await editor.breakAt("guard.sbl", { line, column: 20 }))[0], { line, column: 20 });
    has(await editor.move("configurationDone"), { line, tick: 7 });
  });

  test("a function breakpoint stops on entering a state", async (t) => {
    const editor = await withGuard(t);
    const { body } = await editor.setFunctionBreakpointsRequest({
      breakpoints: [{ name: "Guard.rest" }, { name: "sleep" }],
    });
    has(body.breakpoints[0], { verified: true, line: at("state rest") });
    has(body.breakpoints[1], { verified: false, reason: "failed" });
    has(await editor.move("configurationDone"), { reason: "function breakpoint", tick: 7 });
  });

  test("a data breakpoint stops at the line that made the change", async (t) => {
    const editor = await withGuard(t, { count: 2, stopOnEntry: true });
    await editor.move("configurationDone");
    await editor.watch({ variablesReference: await editor.scope("Monster"), name: "ammo" }, "ammo == 0");
    has(await editor.move("continue"), { reason: "data breakpoint", line: shot, tick: 5, threadId: 1 });
    assert.match(editor.printed("console"), /^Tick 5: .*ammo.* from 1 to 0\n$/);
    const local = { variablesReference: await editor.scope("Locals"), name: "shots" };
    has((await editor.dataBreakpointInfoRequest(local)).body, { dataId: null });
  });

  test("the filters stop at a failed expect and at a trap", async (t) => {
    const tester = await withGuard(t, { test: "never runs out" });
    await tester.setExceptionBreakpointsRequest({ filters: ["trap", "expect"] });
    const failure = await tester.move("configurationDone");
    has(failure, { reason: "exception", line: at("ammo > 0"), threadId: 2147483647, monster: undefined });
    has((await tester.exceptionInfoRequest({ threadId: failure.threadId })).body, { exceptionId: "expect" });
    assert.equal(await tester.value("guard.ammo"), "0");
    has(await tester.move("reverseContinue"), { reason: "entry" });
    assert.deepEqual(tester.events("thread"), [
      { reason: "started", threadId: 2147483647 },
      { reason: "started", threadId: 1 },
      { reason: "exited", threadId: 1 },
    ]);
    has(await tester.move("continue"), { reason: "exception" });
    assert.equal(await tester.finish("continue"), 1);

    const editor = new Editor(t, { "a.sbl": "monster A {\n  start state s {\n    print(1 / (2 - tick))\n  }\n}\n" });
    await editor.open("a.sbl", { count: 2 });
    const { body } = await editor.setExceptionBreakpointsRequest({
      filters: ["all"],
      filterOptions: [{ filterId: "trap", condition: "id == 1" }],
    });
    assert.deepEqual(
      body?.breakpoints?.map((each) => each.verified),
      [false, true],
    );
    has(await editor.move("configurationDone"), { reason: "exception", line: 3, tick: 2, threadId: 2 });
    assert.match((await editor.exceptionInfoRequest({ threadId: 2 })).body.description ?? "", /zero/);
    assert.equal(await editor.finish("continue"), 1);
  });
});
