import { homedir } from "node:os";

import * as vscode from "vscode";

import { type Search, searchForProgram } from "./program_search.ts";

const setting = "gfc.path";

/** The `gfc` that this window is to run. */
export class Program {
  readonly #extensionFolder: string;

  constructor(extensionFolder: string) {
    this.#extensionFolder = extensionFolder;
  }

  /** In an untrusted workspace, VS Code hides the workspace's own value of the setting: see the manifest. */
  search(): Search {
    return searchForProgram({
      setting: vscode.workspace.getConfiguration().get<string | null>(setting)?.trim() ?? "",
      extensionFolder: this.#extensionFolder,
      searchPath: process.env.PATH ?? "",
      home: homedir(),
      trustedFolder: vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
    });
  }

  /** The program's path. If there is none, the error says what to do about it. */
  require(): string {
    const search = this.search();
    if ("problem" in search) throw new Error(search.problem);
    return search.found;
  }

  /** Calls the listener whenever a search might give something else. */
  onDidChange(listener: () => void): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.onDidGrantWorkspaceTrust(listener),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration(setting)) listener();
      }),
    );
  }
}

export async function offerHelp(problem: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(problem, "Open Setting", "Open Manual");
  if (choice === "Open Setting") await vscode.commands.executeCommand("workbench.action.openSettings", setting);
  if (choice === "Open Manual") await vscode.commands.executeCommand("gfc.openManual");
}
