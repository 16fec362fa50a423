import assert from "node:assert/strict";
import { suite, test, type TestContext } from "node:test";

import { Editor, has } from "./editor.ts";
import { at, withGuard } from "./guard.ts";

async function beforeFirstShot(t: TestContext): Promise<Editor> {
  const editor = await withGuard(t, { count: 2 });
  await editor.breakAt("guard.sbl", { line: at("ammo -= shots") });
  await editor.move("configurationDone");
  await editor.breakAt("guard.sbl");
  return editor;
}

suite("Values", () => {
  test("each monster is a thread, and a waiting one has a stack with locals", async (t) => {
    const editor = await beforeFirstShot(t);
    assert.deepEqual((await editor.threadsRequest()).body.threads, [
      { id: 1, name: "Guard 0 (attack)" },
      { id: 2, name: "Guard 1 (patrol)" },
    ]);
    const [waiting] = (await editor.stackTraceRequest({ threadId: 2 })).body.stackFrames;
    has(waiting, { name: "patrol (1 tick left)", line: at("wait pause"), column: 5 });
    has((await editor.evaluateRequest({ expression: "pause", frameId: waiting?.id })).body, { result: "4" });
    const { body } = await editor.stackTraceRequest({ threadId: 1, startFrame: 1, levels: 20 });
    assert.deepEqual([body.totalFrames, body.stackFrames.map((each) => each.name)], [2, ["attack"]]);
  });

  test("scopes hold variables as SBL writes them, and elements come in pages", async (t) => {
    const editor = await beforeFirstShot(t);
    has((await editor.variables(await editor.scope("Locals"))).get("shots"), { value: "1", type: "int" });
    const members = await editor.variables(await editor.scope("Monster"));
    has(members.get("state"), { value: "attack" });
    has(members.get("tick"), { value: "3", presentationHint: { attributes: ["readOnly"] } });
    has(members.get("route"), { type: "[vec; 3]", indexedVariables: 3 });
    const route = members.get("route")?.variablesReference ?? 0;
    assert.equal((await editor.variables(route, { filter: "named" })).size, 0);
    const page = await editor.variables(route, { filter: "indexed", start: 1, count: 1 });
    assert.deepEqual([...page.keys()], ["[1]"]);
    const parts = await editor.variables(page.get("[1]")?.variablesReference ?? 0);
    has(parts.get("y"), { value: "4.0", evaluateName: "route[1].y", variablesReference: 0 });
  });

  test("an expression is evaluated unless it has effects", async (t) => {
    const editor = await beforeFirstShot(t);
    assert.equal(await editor.value("length(route[1]) * (ammo + shots)"), "15.0");
    const { body } = await editor.evaluateRequest({ expression: "route[0] * 2", context: "hover" });
    has((await editor.variables(body.variablesReference)).get("y"), { value: "4.0" });
    await assert.rejects(editor.value("fire(1)"), /no effects/);
    await assert.rejects(editor.value("amo"), /`amo`/);
    await assert.rejects(editor.value("1 / id"), /zero/);
    assert.equal(await editor.value("ammo"), "2");
  });

  test("setting a variable changes what follows", async (t) => {
    const editor = await beforeFirstShot(t);
    const variablesReference = await editor.scope("Monster");
    await assert.rejects(editor.setVariableRequest({ variablesReference, name: "ammo", value: "true" }), /bool/);
    has((await editor.setVariableRequest({ variablesReference, name: "ammo", value: "ammo * 20" })).body, {
      value: "40",
    });
    await editor.move("next");
    await editor.move("next");
    assert.equal(editor.printed(), "tick   3  Guard 0: bang 39\n");
  });

  test("a reference from an earlier stop is refused", async (t) => {
    const editor = await beforeFirstShot(t);
    const stale = await editor.scope("Locals");
    await editor.move("next");
    await editor.scope("Locals");
    await assert.rejects(editor.variables(stale), /since the program last stopped/);
  });
});
