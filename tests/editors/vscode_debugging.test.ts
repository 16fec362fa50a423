// Only what needs a real window is here. The files are short and few, so that each line and each row is in view.
import { suite } from "node:test";

import { Scratch } from "../../vscode-extension/test/support.ts";
import { reasonToSkip } from "./browser.ts";
import { windowOn } from "./scenarios.ts";

/** The grunt takes a slot in tick 9, and dies in tick 12, before it can give the slot back. */
const leak = `monster Grunt {
  var slots = 2
  when tick == 12 { goto dead }
  start state fight {
    wait 9
    slots -= 1
    wait 5
    slots += 1
  }
  final state dead { }
}
test "the slot comes back" {
  let grunt = spawn Grunt
  wait 20
  expect grunt.slots == 2
}
`;

const [present, gone] = [{ state: "attached" }, { state: "hidden" }] as const;

suite("Debugging in VS Code", { skip: reasonToSkip }, () => {
  const game = new Scratch({ "leak.sbl": leak, "nap.sba": "# gfc: test => duration == 1\nIdle: 1\n" });
  game.gfc("run", "leak.sbl", "--ticks", "30", "--record", "fight.nird");
  const scenario = windowOn(game, true);
  const tests = "Testing: Focus on Test Explorer View";

  // This also waits until the extension is ready, so it comes first.
  scenario("tests and expectations run with coverage", async (code) => {
    await code.findIn(tests, code.row(/^nap\.sba.*Not yet run/));
    await code.command("Test: Run All Tests with Coverage");
    await code.findIn(tests, code.row(/^nap\.sba.*Passed/));
    await code.findIn(tests, code.row(/^leak\.sbl.*Failed/));
    await code
      .row(/^nap\.sba coverage/)
      .getByText("100.00%")
      .waitFor();
    await code
      .row(/^leak\.sbl coverage/)
      .getByText(/^\d\d\.\d\d%$/)
      .waitFor();
  });

  for (const command of ["Debug: Start Debugging", "Test: Debug All Tests"]) {
    scenario(`${command} pauses at a failed expect, with no launch.json`, async (code) => {
      await code.openFile("leak.sbl", 13);
      await code.command(command);
      await code.tick(20).waitFor();
      await code.cursorOn(15).waitFor();
      await code.debug("Stop");
      await code.tick(20).waitFor(gone);
    });
  }

  scenario("a data breakpoint and Reverse find the line in a recording, and the preview follows", async (code) => {
    await code.openOtherFile("fight.nird");
    await code.tick(30).waitFor();
    await code.tab("Preview fight.nird").waitFor();
    await code.previewAt(29).waitFor(present);
    await code.breakOnChange(/^slots, value 1/);
    await code.debug("Reverse");
    await code.tick(9).waitFor();
    await code.cursorOn(6).waitFor();
    await code.findInlineValue("leak.sbl", 6, "slots = 1");
    await code.previewAt(9).waitFor(present);
    await code.debug("Stop");
    await code.tick(9).waitFor(gone);
  });
});
