// Takes the manual's picture of the debugger, and saves it to the file that is named. It needs the example game `squad`,
// which is built beside gfc.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import path from "node:path";

import { gfc, repository, Scratch } from "../../vscode-extension/test/support.ts";
import { Workbench } from "./workbench.ts";

// The debugger's buttons would float over the tabs, and the title would show the folder's random name.
const settings = { "debug.toolBarLocation": "docked", "window.commandCenter": false, "window.title": "gfc" };
const game = new Scratch({ ".vscode/settings.json": JSON.stringify(settings) });
cpSync(path.join(repository, "examples/squad"), game.path, { recursive: true });
execFileSync(path.join(path.dirname(gfc), "squad"), ["fight.nird"], { cwd: game.path });

const code = await Workbench.open(game.path, { width: 1380, height: 720 });
try {
  await code.openFile("squad.sbl");
  // Until the extension is known, VS Code takes a recording for a text.
  await code.language("SBL").waitFor();
  await code.openOtherFile("fight.nird");
  await code.previewAt(249).waitFor({ state: "attached" });
  await code.breakOnChange(/^slots, value 1/);
  await code.toggleSection("Watch");
  await code.command("Debug Console: Focus on Debug Console View");
  for (let times = 0; times < 3; times++) await code.command("Decrease Current View Size");
  await code.debug("Reverse");
  await code.tick(175).waitFor();
  await code.findInlineValue("squad.sbl", 28, "captain.slots = 1");
  await code.previewAt(175).waitFor({ state: "attached" });
  await code.page.screenshot({ path: process.argv[2] });
} finally {
  await code.close();
}
