// Takes the manual's picture of VS Code, and saves it to the file that is named.
import { exampleGame } from "./game.ts";
import { Workbench } from "./workbench.ts";

// Signature help would cover the text, and the command centre would show the folder's random name.
const settings = { "editor.parameterHints.enabled": false, "window.commandCenter": false, "window.title": "gfc" };
const game = exampleGame({ ".vscode/settings.json": JSON.stringify(settings) });
const code = await Workbench.open(game.path, { width: 900, height: 510 });
try {
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.openFile("words/Actions/eat_actor5.sba", 5);
  await code.press(...Array<string>("Reposition: 510, yGround, Parabolic".length).fill("ArrowRight"), "Backspace");
  await code.errorSquiggle.waitFor();
  await code.openFile("words/Actions/eat_actor5.sba", 10);
  await code.press("End");
  await code.type(" ");
  await code.line("speed").waitFor();
  await code.showSuggestion("happy");
  await code.page.screenshot({ path: process.argv[2] });
} finally {
  await code.close();
}
