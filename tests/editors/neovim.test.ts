import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { suite, test } from "node:test";

import { freshHome, fromManual, patienceMilliseconds } from "./environment.ts";
import { exampleGame } from "./game.ts";

const script = path.join(import.meta.dirname, "neovim.lua");

suite("Neovim", () => {
  const { home, env } = freshHome();
  home.write(".config/nvim/init.lua", fromManual("lua"));
  const game = exampleGame({ "scripts/LOUD.SBA": "Idle: 1\n" });

  const scenarios = readFileSync(script, "utf8").match(/(?<=^function scenarios\.)\w+/gm);
  assert.ok(scenarios);
  for (const scenario of scenarios) {
    test(scenario.replaceAll("_", " "), () => {
      const { status, stderr, error } = spawnSync("nvim", ["--headless", "-n", "-S", script], {
        cwd: game.path,
        env: { ...env, SCENARIO: scenario, PATIENCE: String(patienceMilliseconds) },
        encoding: "utf8",
        timeout: 3 * patienceMilliseconds,
        killSignal: "SIGKILL",
      });
      assert.ifError(error);
      assert.equal(status, 0, stderr);
    });
  }
});
