import { cpSync } from "node:fs";
import path from "node:path";

import { repository, Scratch } from "../../vscode-extension/test/support.ts";

/** A copy of examples/ to edit, with some files of other programs among its own. */
export function exampleGame(files: Record<string, string> = {}): Scratch {
  const game = new Scratch({
    "words/Metadata/cat.meta.meta": "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\n",
    "film/amplifier.net": "* A SPICE netlist\nR1 in out 10k\n",
    ...files,
  });
  cpSync(path.join(repository, "examples"), game.path, { recursive: true });
  return game;
}
