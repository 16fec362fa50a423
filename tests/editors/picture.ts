// Takes the manual's picture of VS Code, and saves it to the file that is named.
import { exampleGame } from "./game.ts";
import { Workbench } from "./workbench.ts";

const code = await Workbench.open(exampleGame().path, { width: 1000, height: 560 });
try {
  await code.openFile("film/lighthouse.axi", 11);
  await code.page.screenshot({ path: process.argv[2] });
} finally {
  await code.close();
}
