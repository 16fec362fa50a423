import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import type { Scratch } from "../../vscode-extension/test/support.ts";
import { withScreenshotOnFailure } from "./browser.ts";
import { Workbench } from "./workbench.ts";

type Scenario = (name: string, steps: (code: Workbench) => Promise<void>) => void;

/** Opens one window for a suite's scenarios, since that takes longer than they do. */
export function windowOn(game: Scratch, trusted: boolean): Scenario {
  let code: Workbench | undefined;
  before(async () => (code = await Workbench.open(game.path, { trusted })));
  after(() => code?.close());
  return (name, steps) => {
    test(name, async () => {
      assert.ok(code);
      const window = code;
      await withScreenshotOnFailure(window.page, name, () => steps(window));
    });
  };
}
