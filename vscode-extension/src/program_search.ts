import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";

export interface Places {
  /** The value of `gfc.path`. */
  setting: string;
  extensionFolder: string;
  /** The value of PATH. */
  searchPath: string;
  home: string;
  /** Where a relative setting starts. An untrusted workspace has none. */
  trustedFolder: string | undefined;
}

/** An absolute path, or a sentence on why there is none. */
export type Search = { found: string } | { problem: string };

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function firstProgram(files: string[], problem: string): Search {
  const spellings = process.platform === "win32" ? files.flatMap((file) => [`${file}.exe`, file]) : files;
  const found = spellings.find(isProgram);
  return found === undefined ? { problem } : { found };
}

/** A relative entry of PATH is passed over, since it could lead into the workspace. */
function onPath(name: string, searchPath: string): string[] {
  const folders = searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name));
}

/** A setting that leads nowhere is a problem: some other gfc would not be the one that was asked for. */
export function searchForProgram({ setting, extensionFolder, searchPath, home, trustedFolder }: Places): Search {
  if (setting === "") {
    const places = [path.join(extensionFolder, "bin", "gfc"), ...onPath("gfc", searchPath)];
    return firstProgram(places, "The gfc program was not found. Put it on PATH, or give its path in gfc.path.");
  }
  if (path.basename(setting) === setting) {
    return firstProgram(onPath(setting, searchPath), `gfc.path is "${setting}", but no such program is on PATH.`);
  }
  let file = setting.replace(/^~(?=[/\\])/, () => home).replace(/^\$\{workspaceFolder\}/, ".");
  if (!path.isAbsolute(file)) {
    if (trustedFolder === undefined) {
      return { problem: `gfc.path is "${setting}", but a relative path needs a trusted workspace folder.` };
    }
    file = path.join(trustedFolder, file);
  }
  return firstProgram([file], `gfc.path leads to ${file}, which is not a program.`);
}
