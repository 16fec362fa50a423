import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { suite, test } from "node:test";

import { repository, Scratch } from "../../vscode-extension/test/support.ts";
import { reasonToSkip } from "./browser.ts";
import { Workbench } from "./workbench.ts";

const vsixWithGfc = process.env.GFC_VSIX_WITH_GFC ?? "";

suite(
  "the extension that carries gfc",
  { skip: vsixWithGfc === "" && "it is made only of this checkout's gfc" },
  () => {
    test("serves with no setting, and no working gfc on PATH", { skip: reasonToSkip }, async (context) => {
      const code = await Workbench.open(new Scratch({ "nap.sba": "Emotion: hapy\n" }).path, { vsixWithGfc });
      context.after(() => code.close());
      await code.openFile("nap.sba");
      await code.errorSquiggle.waitFor();
    });

    test("has just the licences that the manual lists", () => {
      const unpacked = new Scratch();
      execFileSync("cmake", ["-E", "tar", "xf", vsixWithGfc], { cwd: unpacked.path });
      const manual = readFileSync(path.join(repository, "docs/installing.md"), "utf8");
      const listed = manual.match(/(?<=`)[\w-]+\.txt(?=`)/g)?.toSorted();
      assert.deepEqual(readdirSync(unpacked.at("extension/dist/licences")).sort(), listed);
    });
  },
);
