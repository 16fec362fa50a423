import assert from "node:assert/strict";
import { readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { suite, test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";

import { Editor, has } from "./editor.ts";
import { at, guard } from "./guard.ts";

const shot = at("ammo -= shots");

/** An editor in a folder with guard.sbl, and with a recording of it in guard.nird. */
function withRecording(t: TestContext): Editor {
  const editor = new Editor(t, { "guard.sbl": guard });
  editor.folder.gfc("run", "guard.sbl", "--ticks", "20", "--record", "guard.nird");
  return editor;
}

suite("Sources", () => {
  test("a client may count from 0 and use URIs, and columns are in UTF-16", async (t) => {
    const editor = new Editor(t, { "a b.sbl": 'monster A {\n  start state s { print("é🦀"); wait 1 }\n}\n' });
    const path = pathToFileURL(editor.folder.at("a b.sbl")).href;
    await editor.open(path, {}, { linesStartAt1: false, columnsStartAt1: false, pathFormat: "uri" });
    const place = { line: 1, column: '  start state s { print("é🦀"); '.length };
    has((await editor.setBreakpointsRequest({ source: { path }, breakpoints: [place] })).body.breakpoints[0], place);
    has((await editor.move("configurationDone")).frames[0], { ...place, source: { name: "a b.sbl", path } });
    assert.match(editor.printed(), /é🦀/);
  });

  test("a file in UTF-16 with CRLF, or behind a link, has the same lines", async (t) => {
    const editor = new Editor(t);
    writeFileSync(editor.folder.at("guard.sbl"), `\ufeff${guard.replaceAll("\n", "\r\n")}`, "utf16le");
    symlinkSync(editor.folder.path, editor.folder.at("link"));
    await editor.open("guard.sbl");
    await editor.breakAt("link/guard.sbl", { line: shot });
    has((await editor.move("configurationDone")).frames[0], { line: shot, column: 5 });
  });

  test("a recording stops at its end, and cannot be changed", async (t) => {
    const editor = withRecording(t);
    await editor.open("guard.nird");
    const end = await editor.move("configurationDone");
    has(end, { reason: "end", tick: 20, firstTick: 0, lastTick: 20 });
    has(end.frames[0]?.source, { path: editor.folder.at("guard.sbl"), sourceReference: undefined });
    has(await editor.move("continue"), { reason: "end", tick: 20 });
    const change = { variablesReference: await editor.scope("Monster"), name: "ammo", value: "9" };
    await assert.rejects(editor.setVariableRequest(change), /recording/);
  });

  test("a recording's source that the disk lacks is served, and is not written", async (t) => {
    const editor = withRecording(t);
    rmSync(editor.folder.at("guard.sbl"));
    await editor.open("guard.nird", { stopOnEntry: true });
    const source = (await editor.move("configurationDone")).frames[0]?.source;
    assert.ok(source?.sourceReference);
    has(source, { name: "guard.sbl", path: undefined });
    assert.deepEqual((await editor.send("loadedSources")).body, { sources: [source] });
    assert.equal((await editor.sourceRequest({ source, sourceReference: source.sourceReference })).body.content, guard);
    await editor.setBreakpointsRequest({ source, breakpoints: [{ line: shot }] });
    has(await editor.move("continue"), { line: shot, tick: 3 });
    assert.deepEqual(readdirSync(editor.folder.path), ["guard.nird"]);
  });

  test("in a file that has been edited since, only unchanged lines take breakpoints", async (t) => {
    const editor = withRecording(t);
    editor.folder.write("guard.sbl", guard.replace("    ammo -= shots", "    assert ammo > 0\n$&"));
    await editor.open("guard.nird");
    const [moved, kept] = await editor.breakAt("guard.sbl", { line: shot + 1 }, { line: at("wait 2") });
    assert.match(moved?.message ?? "", /has changed since the recording/);
    has(kept, { verified: true, source: undefined });
    const halt = await editor.move("configurationDone");
    has(halt, { line: at("wait 2") });
    has(halt.frames[0]?.source, { origin: "from the recording", path: undefined });
  });

  test("a recording's source is found under cwd, or by a breakpoint in it, whatever its line ends", async (t) => {
    for (const knowsWorkspace of [true, false]) {
      const editor = withRecording(t);
      const path = editor.folder.write("game/monsters/guard.sbl", guard.replaceAll("\n", "\r\n"));
      renameSync(editor.folder.at("guard.sbl"), editor.folder.at("old.sbl"));
      await editor.open("guard.nird", { stopOnEntry: true, cwd: knowsWorkspace ? editor.folder.path : undefined });
      if (!knowsWorkspace) await editor.breakAt("game/monsters/guard.sbl", { line: shot });
      has((await editor.move("configurationDone")).frames[0]?.source, { path });
    }
  });
});
