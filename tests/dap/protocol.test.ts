import assert from "node:assert/strict";
import { suite, test } from "node:test";

import { Editor, has } from "./editor.ts";
import { at, guard, withGuard } from "./guard.ts";
import { faultIn } from "./schema.ts";

suite("The protocol", () => {
  test("the check against the schema can fail", () => {
    const stopped = { seq: 1, type: "event", event: "stopped" };
    assert.equal(faultIn({ ...stopped, body: { reason: "step" } }), undefined);
    assert.match(faultIn({ ...stopped, body: { reason: "step", threadId: "1" } }) ?? "", /threadId must be integer/);
    assert.match(faultIn({ ...stopped, event: "stoped" }) ?? "", /has no StopedEvent/);
  });

  test("a request out of its order gets an error", async (t) => {
    const editor = new Editor(t, { "guard.sbl": guard });
    await assert.rejects(editor.threadsRequest(), /must be `initialize`/);
    has((await editor.initializeRequest()).body, { supportsStepBack: true, supportsDataBreakpoints: true });
    await assert.rejects(editor.initializeRequest(), /already/);
    await assert.rejects(editor.nextRequest({ threadId: 1 }), /no program has been launched/);
    await assert.rejects(editor.attachRequest({}), /record it/);
    await editor.send("launch", { program: "guard.sbl" });
    await assert.rejects(editor.send("launch", { program: "guard.sbl" }), /already/);
    await assert.rejects(editor.continueRequest({ threadId: 1 }), /configurationDone/);
    assert.equal(await editor.finish("configurationDone"), 0);
  });

  test("a bad request gets an error, and changes nothing", async (t) => {
    const editor = await withGuard(t, { stopOnEntry: true });
    await editor.breakAt("guard.sbl", { line: at("wait 2") });
    await editor.move("configurationDone");
    const source = { path: editor.folder.at("guard.sbl") };
    for (const [command, settings, why] of [
      ["levitate", {}, /no request `levitate`/],
      ["next", {}, /`threadId` must be a whole number, and is missing/],
      ["next", { threadId: 0 }, /no thread 0/],
      ["stepBack", { threadId: 77 }, /no monster with the id 76/],
      ["stackTrace", { threadId: "1" }, /`threadId` must be a whole number/],
      ["stackTrace", { threadId: 2 ** 53 }, /`threadId` must be a whole number/],
      ["scopes", { frameId: 999 }, /`frameId` is 999/],
      ["variables", [1], /`arguments` must be an object/],
      ["evaluate", { expression: "(" }, /expected/],
      ["source", { sourceReference: 99 }, /no such source/],
      ["source", { source: { path: editor.folder.write("secret.sbl", "") } }, /no such source/],
      ["setBreakpoints", { breakpoints: [] }, /`source` needs/],
      ["setBreakpoints", { source, breakpoints: [{ line: -1 }] }, /`line` must be/],
      ["setBreakpoints", { source, breakpoints: [7] }, /an array of objects/],
      ["setDataBreakpoints", { breakpoints: [{}] }, /`dataId` must be a string/],
      ["exceptionInfo", { threadId: 1 }, /has not stopped at a trap/],
      ["gfc/goToTick", {}, /`tick` is missing/],
    ] as const) {
      await assert.rejects(editor.send(command, settings), why);
    }
    has(await editor.move("continue"), { line: at("wait 2"), tick: 3 });
  });

  test("a broken message is reported, and the next is read", async (t) => {
    const editor = await withGuard(t);
    const framed = (content: string) => `Content-Length: ${content.length}\r\n\r\n${content}`;
    const broken = ["{", "[]", '{"command":"threads"}', "[".repeat(100_000), '{"seq":900,"type":"request"}'];
    editor.adapter.stdin.write(`${broken.map(framed).join("")}Content-Length: many\r\n\r\n`);
    assert.deepEqual(await editor.threadNames(), ["Guard 0 (patrol)"]);
    assert.equal(editor.printed("console").match(/A message was ignored/g)?.length, 5);
    assert.ok(editor.messages.some((each) => "success" in each && !each.success && each.request_seq === 900));
  });
});
