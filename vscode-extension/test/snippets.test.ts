import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import manifest from "../package.json" with { type: "json" };
import { Scratch } from "./support.ts";

/** What a snippet leaves when every default is accepted. */
function expand(body: string[]): string {
  const defaults = new Map<string, string>();
  return body
    .join("\n")
    .replace(/\$\{(\d+)(?::([^}]*)|\|([^,|]*)[^}]*)\}/g, (_, stop: string, text?: string, firstChoice?: string) => {
      defaults.set(stop, text ?? firstChoice ?? "");
      return `$${stop}`;
    })
    .replace(/\$(\d+)/g, (_, stop: string) => defaults.get(stop) ?? "");
}

const endings = "FILM left\nTYPE SHOT\nLINK END\nFILM right\nTYPE SHOT\nLINK END\n";
const scoring = 'FILM ask\nTYPE LOOP\nLINK temper temper temper\nTRACK 0 1 "" "" a+5\nTRACK 0 1 "" "" b+5\n';
const inState = "monster Guard { start state idle {\n…\n} }";

/** What a snippet needs around it to make a whole file. `…` is its place. */
const surroundings: Record<string, string> = {
  "Loop record": `…\n${endings}`,
  "Switch record": `${scoring}…\n${endings}`,
  "Camera line": "[ROOM_CAMERAS]\n…",
  "Position line": "[POSITIONS]\n…",
  "Test of a monster": "monster Guard { start state idle { wait } }\n…",
  "Group of states": "monster Guard {\n…\n}",
  "Loop over a list": inState,
  "Time limit": inState,
  "Two things at once": inState,
  "Weighted choice": inState,
};

/** An AXI snippet is tried without a drawing. */
const settings = 'levels = { "film/missing-netlist" = "allow" }';

for (const { language, path: file } of manifest.contributes.snippets) {
  const text = readFileSync(path.join(import.meta.dirname, "..", file), "utf8");
  for (const [name, { body }] of Object.entries(JSON.parse(text) as Record<string, { body: string[] }>)) {
    test(`gfc accepts the ${language} snippet "${name}"`, () => {
      const source = `hal.${language.replace("gfc-", "")}`;
      const folder = new Scratch({
        [source]: (surroundings[name] ?? "…").replace("…", () => expand(body)),
        "gfc.toml": settings,
      });
      assert.equal(folder.gfc("check", source), "no errors or warnings in 1 file\n");
    });
  }
}
