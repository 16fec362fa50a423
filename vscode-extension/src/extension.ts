import * as vscode from "vscode";

import { claimSharedFiles } from "./claiming.ts";
import { provideLaunching } from "./debug_launch.ts";
import { Ticks } from "./debug_ticks.ts";
import { provideDebugValues } from "./debug_values.ts";
import { isGfcDocument, sourcePattern } from "./languages.ts";
import { openManual } from "./manual.ts";
import { providePreviews } from "./preview.ts";
import { Program } from "./program.ts";
import { provideRecordingEditor } from "./recording_editor.ts";
import { Server } from "./server.ts";
import { provideTasks } from "./tasks.ts";
import { TestExplorer } from "./test_explorer.ts";

let server: Server | undefined;

/** Runs in every window, since any might open a film's `.net`. gfc itself starts only where it has work. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const program = new Program(context.extensionPath);
  const ours = (server = new Server(program));
  const ticks = new Ticks();
  const serve = (document: vscode.TextDocument) => {
    if (isGfcDocument(document)) void ours.start();
  };
  context.subscriptions.push(
    claimSharedFiles(),
    ticks,
    provideLaunching(program),
    provideDebugValues(),
    provideRecordingEditor(ticks),
    providePreviews(program, ticks),
    provideTasks(program),
    new TestExplorer(ours, program),
    vscode.commands.registerCommand("gfc.restartServer", () => ours.restart()),
    vscode.commands.registerCommand("gfc.openManual", () => openManual(context.extensionUri)),
    program.onDidChange(() => void ours.restartIfWanted()),
    vscode.workspace.onDidOpenTextDocument(serve),
  );
  vscode.workspace.textDocuments.forEach(serve);
  if ((await vscode.workspace.findFiles(sourcePattern, undefined, 1)).length > 0) void ours.start();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
