import * as vscode from "vscode";

import type { Ticks } from "./debug_ticks.ts";
import { patternFor, sourcePattern } from "./languages.ts";
import type { Launch } from "./launch.ts";
import { isInput, otherInputs, Preview } from "./preview_panel.ts";
import type { Program } from "./program.ts";

/** The commands that open a file's preview, and all that keeps the open ones current. */
export function providePreviews(program: Program, ticks: Ticks): vscode.Disposable {
  const previews = new Map<string, Preview>();
  const refreshAll = () => {
    for (const preview of previews.values()) preview.noticeEdit();
  };
  const onEdit = (document: vscode.TextDocument) => {
    if (isInput(document)) refreshAll();
  };
  const open = (file = vscode.window.activeTextEditor?.document.uri) => {
    if (file?.scheme !== "file") {
      void vscode.window.showInformationMessage("A preview is of a source on the disk. Open one, or save this one.");
      return;
    }
    const known = previews.get(file.fsPath);
    if (known !== undefined) {
      known.panel.reveal(undefined, true);
      return;
    }
    const preview = new Preview(file, program, ticks.latestOf(file.fsPath));
    previews.set(file.fsPath, preview);
    preview.panel.onDidDispose(() => previews.delete(file.fsPath));
  };
  const watchers = [sourcePattern, patternFor(otherInputs)].map((pattern) =>
    vscode.workspace.createFileSystemWatcher(pattern),
  );
  return vscode.Disposable.from(
    vscode.commands.registerCommand("gfc.preview", open),
    vscode.commands.registerCommand("gfc.previewDebuggedRun", () => {
      const launch = vscode.debug.activeDebugSession?.configuration as Launch | undefined;
      if (launch !== undefined) open(vscode.Uri.file(launch.program));
    }),
    ticks.onDidChange(() => {
      for (const [file, preview] of previews) preview.follow(ticks.latestOf(file));
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      onEdit(document);
    }),
    vscode.workspace.onDidCloseTextDocument(onEdit),
    program.onDidChange(() => {
      for (const preview of previews.values()) preview.reload();
    }),
    ...watchers.flatMap((watcher) => [
      watcher,
      watcher.onDidChange(refreshAll),
      watcher.onDidCreate(refreshAll),
      watcher.onDidDelete(refreshAll),
    ]),
  );
}
