import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import manifest from "../package.json" with { type: "json" };
import { extensionsWhere } from "../src/languages.ts";
import { repository, Scratch } from "./support.ts";

type Pattern = string | { pattern: string; flags: string };

interface Configuration {
  wordPattern: string;
  indentationRules: { increaseIndentPattern: Pattern; decreaseIndentPattern: Pattern };
}

function configurationOf(extension: string): Configuration {
  const language = manifest.contributes.languages.find(({ id }) => id === `gfc-${extension}`);
  assert.ok(language);
  return JSON.parse(
    readFileSync(path.join(import.meta.dirname, "..", language.configuration), "utf8"),
  ) as Configuration;
}

function matches(pattern: Pattern, line: string): boolean {
  return (typeof pattern === "string" ? new RegExp(pattern) : new RegExp(pattern.pattern, pattern.flags)).test(line);
}

test("the extension has gfc's version", () => {
  assert.equal(new Scratch().gfc("--version"), `gfc ${manifest.version}\n`);
});

test("the extension runs on the workspace's side only, which under WSL is where gfc and the sources are", () => {
  assert.deepEqual(manifest.extensionKind, ["workspace"]);
});

test("the manifest has a language and a grammar for each extension that gfc has registered", () => {
  const { languages, grammars } = manifest.contributes;
  const ids = extensionsWhere(() => true).map((extension) => `gfc-${extension.slice(1)}`);
  assert.deepEqual(new Set(languages.map(({ id }) => id)), new Set(ids));
  assert.deepEqual(new Set(grammars.map(({ language }) => language)), new Set(ids));
  assert.deepEqual(
    new Set(languages.flatMap(({ extensions }) => extensions ?? [])),
    new Set(extensionsWhere(({ isShared }) => !isShared)),
  );
});

test("the manual has every setting, command and language", () => {
  const manual = readFileSync(path.join(repository, "docs/editors.md"), "utf8");
  const { configuration, commands, languages } = manifest.contributes;
  const names = [...commands.map(({ title }) => title), ...languages.map(({ id }) => id)];
  for (const name of [...Object.keys(configuration.properties), ...names]) assert.ok(manual.includes(name), name);
});

test("the launch configurations of the snippets and of the manual have only keys that the schema has", () => {
  const manual = readFileSync(path.join(repository, "docs/editors.md"), "utf8");
  const { configurations } = JSON.parse(/^```jsonc\n(.*?)^```/ms.exec(manual)?.[1] ?? "") as {
    configurations: object[];
  };
  const [ours] = manifest.contributes.debuggers;
  assert.ok(ours);
  const known = ["type", "request", "name", ...Object.keys(ours.configurationAttributes.launch.properties)];
  const all = [...configurations, ...ours.initialConfigurations, ...ours.configurationSnippets.map(({ body }) => body)];
  assert.deepEqual(
    all.flatMap(Object.keys).filter((key) => !known.includes(key)),
    [],
  );
});

test("words end where each language's names do", () => {
  const words = (extension: string, line: string) =>
    line.match(new RegExp(configurationOf(extension).wordPattern, "g"))?.join(" ");
  assert.equal(words("axi", "TRACK FROM dry-wick.2#x"), "TRACK FROM dry-wick.2 x");
  assert.equal(words("net", '(ref "HALL1")'), "ref HALL1");
  assert.equal(words("sif", '[MODELS={!GetFlag("A")}]idle=a_b.gas,ego'), "MODELS GetFlag A idle a_b.gas ego");
  assert.equal(words("movie", "time 0.5{rig/arm.x(1,2)}"), "time 0.5 rig/arm.x 1 2");
  assert.equal(words("sba", "Idle:2,laugh.wav"), "Idle 2 laugh.wav");
  assert.equal(words("sbl", "for i in 0..guard.last_seen-0.5s"), "for i in 0 guard last_seen 0.5s");
});

const indentations: [extension: string, line: string, indentsNext: boolean, isOutdented: boolean][] = [
  ["axi", "  track from hall # why", true, true],
  ["axi", "BURN search", true, true],
  ["axi", "BURN search 1 0 0 0 0", false, true],
  ["axi", '  0 40 "" "TRACK" 0 0 0 0 0 0', false, false],
  ["movie", "time 0 { # why", true, false],
  ["movie", "# time 0 {", false, false],
  ["movie", "  }", false, true],
  ["sbl", "  } else { // why", true, true],
  ["sbl", "  on alarm { }", false, false],
  ["sbl", "  // state idle {", false, false],
];

for (const [extension, line, ...expected] of indentations) {
  test(`the indentation around the ${extension} line \`${line}\``, () => {
    const { increaseIndentPattern, decreaseIndentPattern } = configurationOf(extension).indentationRules;
    assert.deepEqual([matches(increaseIndentPattern, line), matches(decreaseIndentPattern, line)], expected);
  });
}
